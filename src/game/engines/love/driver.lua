-- Plays one trial of a LÖVE game for `hangtime measure`, on a clock that only frames and sleeps move.
-- It takes the place of conf.lua, and is written only into a scratch copy.

local screen = require("hangtime_screen")
local sight = require("hangtime_sight")

local MAILBOX = os.getenv("HANGTIME_MAILBOX")
-- A hair over, so that a game which counts out steps of 1/60 s takes one in each frame.
local FRAME = 1 / 60 + 1e-10
local PATIENCE_SECONDS = 60
local MOST_BODIES = 300
-- Bodies are looked for this many ticks before the first step ends, to see how they stand.
local LOOK_AHEAD = 16

local timer, event = require("love.timer"), require("love.event")
local keyboard, mouse = require("love.keyboard"), require("love.mouse")
-- The game may take any of these names for its own.
local open, exit, real_sleep = io.open, os.exit, timer.sleep
local now, frame_start, frame_length = 1, 1, FRAME
local down, pointer = {}, { 0, 0 }

---@return table
local function read_ask()
  for _ = 1, PATIENCE_SECONDS * 1000 do
    local file = open(MAILBOX .. "/ask-1.json")
    if file then
      -- Its texts are names of buttons and bodies, which have no brackets.
      local text = file:read("*a"):gsub("%[", "{"):gsub("%]", "}"):gsub('"(%w+)":', "%1=")
      return setfenv(assert(loadstring("return " .. text)), {})()
    end
    real_sleep(0.001)
  end
  exit(0)
end

---@param rate number
---@param bodies table[] each with its name and its points
local function answer(rate, bodies)
  local parts = {}
  for index, body in ipairs(bodies) do
    parts[index] = ('"%s":[%s]'):format(body.name, table.concat(body.points, ","))
  end
  local file = assert(open(MAILBOX .. "/answer-1.json", "w"))
  file:write(('{"spent":true,"rate":%.2f,"bodies":{%s}}\n'):format(rate, table.concat(parts, ",")))
  file:close()
  exit(0)
end

-- As `next` does, but in one order in every run, and without the keys that have no name.
---@param keys table
---@return function
local function in_order(keys)
  local names, index = {}, 0
  for name in next, keys do
    local is_ours = type(name) == "string" and name:find("^hangtime_")
    if not is_ours and (type(name) == "string" or type(name) == "number") then names[#names + 1] = name end
  end
  table.sort(names, function(one, other)
    if type(one) == type(other) then return one < other end
    return type(one) == "number"
  end)
  return function()
    index = index + 1
    return names[index], keys[names[index]]
  end
end

-- Likeliest first, and also by name.
---@return table
local function find_bodies()
  local bodies = {}
  sight.walk(function(step, keys)
    if type(step.value) == "function" and debug.getinfo(step.value, "S").source == debug.getinfo(1, "S").source then
      for name in next, keys do
        keys[name] = nil
      end
    end
    step.path = step.from and step.from.path .. tostring(step.name) .. "." or ""
    for _, spot in ipairs(sight.spots_in(step, keys)) do
      local name = (step.path .. spot.name):gsub("[^%w_./]", "_")
      local body = { name = name, spot = spot, likeness = sight.likeness(spot), points = {} }
      if not bodies[name] then bodies[#bodies + 1], bodies[name] = body, body end
    end
  end, in_order)
  table.sort(bodies, function(one, other)
    if one.likeness ~= other.likeness then return one.likeness > other.likeness end
    return #one.name < #other.name or #one.name == #other.name and one.name < other.name
  end)
  return bodies
end

-- A game may put a new table in an old one's place on each tick. A list's order means nothing.
---@param step Step
---@return any
local function owner(step)
  if not step.from or type(step.name) == "number" then return step.value end
  return sight.get(type(step.from.value) == "function" and step.from.value or owner(step.from), step.key)
end

---@param body table
---@return number?, number?
local function place(body) return sight.position(owner(body.spot.step), body.spot) end

---@param holder any
---@param key any
---@param number number
local function assign(holder, key, number)
  if type(holder) == "function" then
    debug.setupvalue(holder, key, number)
  else
    holder[key] = number
  end
end

-- Each place is read before any is written, since two names may share one.
---@param bodies table[]
---@param dx number
---@param dy number
local function shift(bodies, dx, dy)
  local places = {}
  for index, body in ipairs(bodies) do
    places[index] = { place(body) }
  end
  for index, body in ipairs(bodies) do
    local spot, x, y = body.spot, places[index][1], places[index][2]
    local holder = spot.part == nil and owner(spot.step) or sight.get(owner(spot.step), spot.part)
    if x and not spot.y then
      holder:setPosition(x + dx, y + dy)
    elseif x then
      assign(holder, spot.x, x + dx)
      assign(holder, spot.y, y + dy)
    end
  end
end

-- Keeps the first body near where it stands now. The function that it gives says where the body
-- would be, until it falls too fast to be kept off the floor.
---@param bodies table[]
---@param height number
---@return fun(put: number[]?): number?, number?
local function tether(bodies, height)
  local home_x, home_y = place(bodies[1])
  local offset_x, offset_y, last_y = 0, 0, home_y
  return function(put)
    local x, y = place(bodies[1])
    if not (x and home_x) or math.abs(offset_y) > 1e-6 and y - last_y > height * 0.7 then return nil end
    local free_x, free_y = unpack(put or { x + offset_x, y + offset_y })
    local dx, dy = home_x - x, math.max(free_y, home_y - height) - y
    -- Moves by whole pixels change no rounding. A smaller world is in tiles or metres.
    if height > 8 then dx, dy = math.floor(dx + 0.5), math.floor(dy + 0.5) end
    if dx ~= 0 or dy ~= 0 then shift(bodies, dx, dy) end
    offset_x, offset_y, last_y = free_x - x - dx, free_y - y - dy, y + dy
    return free_x, free_y
  end
end

-- `click 40` is 40% down the middle. A plain click is on the word start or play.
---@param button string
---@return number[]
local function aim(button)
  for _, label in ipairs(button == "click" and screen.labels or {}) do
    local text = label.text:lower()
    if text:find("start") or text:find("play%f[%A]") or text:find("new game") then return { label.x, label.y } end
  end
  return { screen.width / 2, screen.height * (tonumber(button:match("%d+")) or 50) / 100 }
end

-- Plays a frame with these buttons down.
---@param held string[]
local function frame(held)
  local before = down
  down = {}
  for _, button in ipairs(held) do
    down[button] = true
  end
  for button in in_order(before) do
    if not down[button] and button:find("^click") then
      event.push("mousereleased", pointer[1], pointer[2], 1, false, 1)
    elseif not down[button] then
      event.push("keyreleased", button, button)
    end
  end
  for button in in_order(down) do
    if not before[button] and button:find("^click") then
      pointer = aim(button)
      event.push("mousemoved", pointer[1], pointer[2], 0, 0, false)
      event.push("mousepressed", pointer[1], pointer[2], 1, false, 1)
    elseif not before[button] then
      event.push("keypressed", button, button, false)
    end
  end
  screen.labels = {}
  coroutine.yield()
end

---@param body table
---@param x number?
---@param y number?
local function note(body, x, y)
  local is_sane = x and math.abs(x) + math.abs(y) < 1e12
  body.points[#body.points + 1] = is_sane and ("[%.12g,%.12g]"):format(x, y) or "null"
end

-- Gives the answer as far as it has got, once there is one.
local finish = function() exit(1) end

local function play()
  local ask = read_ask()
  local first = table.remove(ask.steps, 1)
  local unseen = math.max(first.ticks - LOOK_AHEAD, 0)
  ask.lead[#ask.lead + 1] = { ticks = unseen, held = first.held }
  for _, step in ipairs(ask.lead) do
    for _ = 1, step.ticks do
      frame(step.held)
    end
  end
  local found = find_bodies()
  local bodies = ask.watch and { found[ask.watch] } or { unpack(found, 1, math.min(#found, MOST_BODIES)) }
  for tick = 1, first.ticks do
    if tick > unseen then frame(first.held) end
    for _, body in ipairs(bodies) do
      note(body, place(body))
    end
  end
  local rate, hold = math.max(1 / frame_length, 10), nil
  finish = function() answer(rate, bodies) end
  if ask.tether and bodies[1] then
    local moved = { bodies[1] }
    for _, name in ipairs(ask.tether.copies) do
      moved[#moved + 1] = found[name]
    end
    hold = tether(moved, ask.tether.height)
  end
  for _, step in ipairs(ask.steps) do
    if hold and step.put[2] then hold(step.put) end
    for _ = 1, step.ticks do
      frame(step.held)
      for _, body in ipairs(bodies) do
        if hold then note(body, hold()) else note(body, place(body)) end
      end
    end
  end
  finish()
end

local function fail(problem)
  io.stderr:write(debug.traceback("Error: " .. tostring(problem), 2), "\n")
  finish()
end

-- Every main loop pumps events once a frame.
local go_on = coroutine.wrap(play)
function event.pump()
  now = math.max(now, frame_start + FRAME)
  frame_start, frame_length = now, now - frame_start
  love.errorhandler = fail
  go_on()
end

function event.quit() finish() end

function timer.getTime()
  -- A loop that watches the clock must end.
  now = now + 1e-9
  return now
end

function timer.sleep(seconds) now = now + math.max(seconds, 0) end
function timer.getDelta() return frame_length end
function timer.getFPS() return math.floor(1 / frame_length + 0.5) end
timer.step, timer.getAverageDelta = timer.getDelta, timer.getDelta
rawset(os, "clock", timer.getTime)
rawset(os, "time", function() return 1e9 + math.floor(now) end)
require("love.math").setRandomSeed(1)

function keyboard.isDown(...)
  for _, key in ipairs(type((...)) == "table" and (...) or { ... }) do
    if down[key] then return true end
  end
  return false
end

keyboard.isScancodeDown = keyboard.isDown
function mouse.isDown(button) return button == 1 and (next(down) or ""):find("^click") ~= nil end
function mouse.getPosition() return unpack(pointer) end
function mouse.getX() return pointer[1] end
function mouse.getY() return pointer[2] end
function mouse.setCursor() end
mouse.newCursor, mouse.getSystemCursor = mouse.setCursor, mouse.setCursor

love.errorhandler = fail
for name, module in pairs(screen.modules) do
  love[name], package.loaded["love." .. name] = module, module
end
require("hangtime_conf")
local configure = love.conf
function love.conf(settings)
  if configure then configure(settings) end
  local window = settings.window or {}
  love.window.setMode(window.width or 800, window.height or 600)
  settings.window, settings.console = false, false
  for _, name in ipairs({ "window", "graphics", "audio", "video" }) do
    settings.modules[name] = false
  end
  settings.modules.image = true
end
