-- 500,000 tables, in a list, a grid and a dictionary.
local crowd = { list = {}, grid = {}, named = {} }
for row = 1, 500 do
  crowd.grid[row] = {}
  for col = 1, 334 do
    crowd.grid[row][col] = { x = col, y = row }
    crowd.list[#crowd.list + 1] = { x = col, y = row }
    crowd.named[row .. "," .. col] = { x = col, y = row }
  end
end
rawset(_G, "crowd", crowd)

-- The probe works in the pump. This clock counts the processor's time.
local pump = love.event.pump
rawset(love.event, "pump", function()
  local before = os.clock()
  pump()
  print(("probe %d"):format((os.clock() - before) * 1e6))
  io.stdout:flush()
end)
-- With no window nothing holds the game to 60 frames a second.
local sleep = love.timer.sleep
rawset(love.timer, "sleep", function() sleep(1 / 60) end)

