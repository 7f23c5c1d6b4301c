-- A title, then a room with a wall on each side and a frog that hops by itself.
local GRAVITY = 900
local JUMP_SPEED = 300
local SPEED = 120
local FLOOR, LEFT, RIGHT = 200, 70, 140

local is_playing = false
local frog = { x = 300, y = FLOOR, vy = 0 }
local knight = { posX = 100, posY = FLOOR - 10, vy = 0, since_floor = 0 }
local font = love.graphics.newFont(20)
local boost = 1

function love.keypressed(key)
  if key == "return" then is_playing = true end
  if key == "x" and is_playing and knight.since_floor < 6 then
    knight.vy, knight.since_floor = -JUMP_SPEED * boost, 99
  end
end

function love.update(dt)
  if not is_playing then return end
  frog.vy = frog.y >= FLOOR and -200 or frog.vy + 900 * dt
  frog.y = math.min(frog.y + frog.vy * dt, FLOOR)
  if love.keyboard.isDown("d") then knight.posX = math.min(knight.posX + SPEED * dt, RIGHT) end
  if love.keyboard.isDown("a") then knight.posX = math.max(knight.posX - SPEED * dt, LEFT) end
  knight.posY = knight.posY + knight.vy * dt
  knight.vy, knight.since_floor = knight.vy + GRAVITY * dt, knight.since_floor + 1
  if knight.posY >= FLOOR then knight.posY, knight.vy, knight.since_floor = FLOOR, 0, 0 end
end

function love.draw()
  love.graphics.setFont(font)
  love.graphics.print(is_playing and "@" or "Press Enter", knight.posX, knight.posY - font:getHeight())
end
