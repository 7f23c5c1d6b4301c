-- expect: engine=love gravity=4000 jump-speed=1280 run-speed=360px/s max-fall=3840px/s
-- In LÖVE 11.4 with Windfield, this collider's mass is 4.296875, and the jump 194.222 px high.
-- Box2D moves a body at most 2 m a step, and Windfield's metre is 32 px.
local wf = require("libraries.windfield")

function love.load()
  world = wf.newWorld(0, 4000)
  hero = world:newRectangleCollider(300, 100, 40, 55)
end

function love.update(dt)
  world:update(dt)
  if love.keyboard.isDown("right") then hero:setX(hero:getX() + 360 * dt) end
end

function love.keypressed(key)
  local below = world:queryRectangleArea(hero:getX() - 20, hero:getY() + 27, 40, 2, { "Platform" })
  if key == "space" and #below > 0 then hero:applyLinearImpulse(0, -5500) end
end
