-- Added to the end of a game's main.lua. Plays the keys of inputs.txt, a line to a frame, and
-- prints the place that PLACE gives after each.
function love.run()
  local down = ""
  love.keyboard.isDown = function(key) return key == down end
  love.load()
  for key in love.filesystem.lines("inputs.txt") do
    local before = down
    down = key
    if key ~= before and love.keyreleased then love.keyreleased(before) end
    if key ~= before and love.keypressed then love.keypressed(key) end
    love.update(1 / 60)
    print("place", PLACE)
  end
  return function() return 0 end
end
