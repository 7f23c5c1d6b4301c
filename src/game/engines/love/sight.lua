-- Finds the pairs of numbers in a game that may be a position, and tells which of them jumps.
-- The probe and the driver share it. It changes nothing in the game.

-- A table cannot be left halfway, and the search's own tables grow in one go, so both have a limit.
local MOST_KEYS, MOST_SEARCHED = 1000, 6000
-- A table that holds many tables is a map or a crowd. A few are searched in turn, and some more last.
local FEW, SOME = 32, 200
-- These move with the player, and are not its place.
local FOLLOWERS = "cam scroll offset view shadow prev last %f[%a]old draw ^.?_?vel speed acc"
-- A jump is judged from so many frames before its press, and has begun by this one.
local FRAMES_AT_REST, LATEST_START = 8, 30

---@class Step one step of a way from _G to a table or a function
---@field value any what was there when it was found
---@field from Step?
---@field key any its key in a table, or its number among a function's locals
---@field name any

---@class Spot where a position is kept
---@field step Step the way to its owner
---@field part any the owner's key for the vector or the physics body that holds it, if one does
---@field x any
---@field y any
---@field name string

-- A function holds the locals that it uses, by number.
---@param holder any
---@param key any
---@return any
local function get(holder, key)
  if type(holder) == "function" and type(key) == "number" then return (select(2, debug.getupvalue(holder, key))) end
  if type(holder) ~= "table" and type(holder) ~= "cdata" then return nil end
  local ok, value = pcall(function() return holder[key] end)
  return ok and value or nil
end

-- What is now at the end of a way.
---@param step Step
---@return any
local function follow(step)
  if not step.from then return step.value end
  return get(type(step.from.value) == "function" and step.from.value or follow(step.from), step.key)
end

---@param value any
---@return boolean
local function is_body(value)
  return type(value) == "userdata" and select(2, pcall(function() return value:typeOf("Body") end)) == true
end

---@param owner any
---@param spot Spot
---@return number?, number?
local function position(owner, spot)
  local holder = spot.part == nil and owner or get(owner, spot.part)
  if type(holder) == "userdata" then
    local ok, x, y = pcall(function() return holder:getPosition() end)
    if ok then return x, y end
  end
  local x, y = get(holder, spot.x), get(holder, spot.y)
  if type(x) == "number" and type(y) == "number" then return x, y end
end

-- The keys of what a table or a function holds, by their names.
---@param holder table|function
---@return table<any, any>
local function keys_of(holder)
  local keys, count = {}, 0
  if type(holder) == "function" then
    for index = 1, debug.getinfo(holder, "u").nups do
      keys[debug.getupvalue(holder, index) or ""] = index
    end
    return keys
  end
  for key in next, holder do
    keys[key], count = key, count + 1
    if count == MOST_KEYS then break end
  end
  return keys
end

---@param holder table|function
---@param key any
---@return any
local function stored(holder, key)
  if type(holder) == "function" then return get(holder, key) end
  return rawget(holder, key)
end

-- The keys of a vector, which has its x and y and little else.
---@param value any
---@return any, any
local function vector_keys(value)
  if type(value) == "cdata" and type(get(value, "y")) == "number" then return "x", "y" end
  if type(value) ~= "table" then return nil end
  local count = 0
  for _ in next, value do
    count = count + 1
    if count > 3 then return nil end
  end
  if type(rawget(value, "x")) == "number" and type(rawget(value, "y")) == "number" then return "x", "y" end
  if type(rawget(value, 1)) == "number" and type(rawget(value, 2)) == "number" then return 1, 2 end
end

-- Its physics bodies, its vectors, and its numbers whose names differ by an x and a y.
---@param step Step
---@param keys table<any, any>
---@return Spot[]
local function spots_in(step, keys)
  local spots = {}
  for name, key in next, keys do
    local value = stored(step.value, key)
    local x, y = vector_keys(value)
    if type(name) == "string" and (x or is_body(value)) then
      spots[#spots + 1] = { step = step, part = key, x = x, y = y, name = name }
    elseif type(name) == "string" and type(value) == "number" then
      for at, letter in name:gmatch("()([yY])") do
        local twin = keys[name:sub(1, at - 1) .. (letter == "y" and "x" or "X") .. name:sub(at + 1)]
        if twin then spots[#spots + 1] = { step = step, x = twin, y = key, name = name } end
      end
    end
  end
  return spots
end

---@param name any
---@return boolean
local function names_player(name)
  if type(name) ~= "string" then return false end
  local bare = name:lower():gsub("_", ""):gsub("pos$", ""):gsub("[1y]$", "")
  return bare == "player" or bare == "hero"
end

-- How much a spot's names say that it is the player's place: over 10 if they name the player.
---@param spot Spot
---@return number
local function likeness(spot)
  local name, owner = spot.name:lower(), type(spot.step.name) == "string" and spot.step.name:lower() or ""
  for word in FOLLOWERS:gmatch("%S+") do
    if name:find(word) or owner:find(word) then return -1 end
  end
  local is_named = names_player(owner) or names_player(spot.step.from and spot.step.from.name)
  local score = names_player(name) and 11 or is_named and 10 or 0
  if not spot.y then return score + 4 end
  if name:find("^_?pos") or name:find("^y_?pos") then return score + 3 end
  return name == "y" and score + 2 or score
end

-- Visits each table and function that the game can reach, nearest first.
---@param visit fun(step: Step, keys: table<any, any>) it may take out the keys that are not to be followed
---@param each fun(keys: table): function goes through the keys, as `pairs` does
local function walk(visit, each)
  local near, crowd, seen = { { value = _G } }, {}, { [_G] = true }
  for _, queue in ipairs({ near, crowd }) do
    for _, step in ipairs(queue) do
      local keys, tables = keys_of(step.value), 0
      local is_index = step.value == _G or step.value == package.loaded
      visit(step, keys)
      for name, key in each(keys) do
        local inner = stored(step.value, key)
        tables = tables + (type(inner) == "table" and 1 or 0)
        local is_near = type(inner) == "function" or is_index or tables <= FEW or names_player(name)
        local into = is_near and queue or tables <= SOME and crowd
        local can_hold = type(inner) == "table" or type(inner) == "function"
        if can_hold and into and not seen[inner] and #into < MOST_SEARCHED then
          into[#into + 1], seen[inner] = { value = inner, from = step, key = key, name = name }, true
        end
      end
    end
  end
end

-- The frame on which these heights leave the floor, if they rest, rise and turn back.
---@param ys number[] with y down
---@return integer?
local function take_off(ys)
  if #ys < FRAMES_AT_REST then return nil end
  local top, fastest = 1, 0
  for index = 2, #ys do
    if ys[index] < ys[top] then top = index end
    if ys[index] > (ys[top] + ys[1]) / 2 and ys[1] - ys[top] > 2 then break end
  end
  for index = 2, top do
    fastest = math.max(fastest, ys[index - 1] - ys[index])
  end
  local height, start, lowest_after = ys[1] - ys[top], 2, ys[top]
  while start < top and math.abs(ys[start] - ys[1]) < height / 20 do
    start = start + 1
  end
  for index = top, #ys do
    lowest_after = math.max(lowest_after, ys[index])
  end
  local is_arc = top - start >= 2 and fastest < height * 0.7 and lowest_after > ys[top]
  return is_arc and start > FRAMES_AT_REST / 2 and start <= LATEST_START and start or nil
end

-- Of the spots whose heights are a jump, the one that is most like the player's own.
---@param heights table<Spot, number[]>
---@return Spot?
local function jumper(heights)
  local best, best_score = nil, -math.huge
  for spot, ys in next, heights do
    local start = likeness(spot) >= 0 and take_off(ys)
    -- A copy comes late, or has lost its fractions.
    local score = start and likeness(spot) * 100 - start + (ys[start + 1] % 1 ~= 0 and 0.5 or 0)
    if score and score > best_score then best, best_score = spot, score end
  end
  return best
end

return {
  FRAMES_AT_REST = FRAMES_AT_REST,
  follow = follow,
  get = get,
  jumper = jumper,
  likeness = likeness,
  position = position,
  spots_in = spots_in,
  take_off = take_off,
  walk = walk,
}
