-- === a classic class library: 8, right
local Object = {}
Object.__index = Object
function Object:new() end
function Object:extend()
  local cls = {}
  for k, v in pairs(self) do if k:find("__") == 1 then cls[k] = v end end
  cls.__index = cls
  cls.super = self
  return setmetatable(cls, self)
end
function Object:__call(...) local o = setmetatable({}, self) o:new(...) return o end
function probe()
  local A = Object:extend()
  function A:new(k) self.k = k end
  local B = A:extend()
  function B:new(k) B.super.new(self, k * 2) end
  return B(4).k
end

-- === a timer library: 5, right
local timers = {}
local function after(t, f) timers[{left = t, f = f}] = true end
function probe()
  local k = 1
  after(0.1, function() k = 5 end)
  for i = 1, 3 do
    for h in pairs(timers) do h.left = h.left - 0.05 if h.left <= 0 then h.f() timers[h] = nil end end
  end
  return k
end

-- === removing backwards: 23, right
function probe()
  local t = {1, 2, 3, 4}
  for i = #t, 1, -1 do if t[i] % 2 == 0 then table.remove(t, i) end end
  return #t * 10 + t[2]
end

-- === a level in a long text: 10, right
local map = [[
#.#
###]]
function probe()
  local n = 0
  for row in map:gmatch("[^\n]+") do for x = 1, #row do if row:sub(x, x) == "#" then n = n + x end end end
  return n
end

-- === a cell's key: 7, right
function probe()
  local grid = {}
  grid[math.floor(33 / 16) .. "," .. 1] = 7
  return grid["2,1"] or 0
end

-- === a deep copy: 7, right
local function copy(t) if type(t) ~= "table" then return t end local r = {} for k, v in pairs(t) do r[k] = copy(v) end return setmetatable(r, getmetatable(t)) end
function probe()
  local a = {j = {v = 3}, 4}
  local b = copy(a)
  b.j.v = 9
  return a.j.v + b[1]
end

-- === options with false: 21, right
local function f(o) o = o or {} if o.on == nil then o.on = true end return o.on and 1 or 2 end
function probe()
  return f({on = false}) * 10 + f()
end

-- === a function that gives nothing: 0, unsure
local function none() end
function probe()
  return select("#", none())
end

-- === a step of a tenth: 11, right
function probe()
  local n = 0
  for t = 0, 1, 0.1 do n = n + 1 end
  return n
end

-- === a loop's counter is set: 12, right
function probe()
  local n = 0
  for i = 1, 3 do i = i * 2 n = n + i end
  return n
end

-- === gsub with a function: 9, unsure
function probe()
  return #(("jump_power"):gsub("_(%l)", string.upper))
end

-- === a signal with varargs: 12, right
local function emit(fs, ...) for _, f in ipairs(fs) do f(...) end end
function probe()
  local n = 0
  emit({function(a, b) n = a * b end}, 3, 4)
  return n
end

-- === huge as a start: -1, right
function probe()
  local best = -math.huge
  for _, v in ipairs({-3, -1}) do best = math.max(best, v) end
  return best
end

-- === a caught index of nil: 2, unsure
function probe()
  local ok = pcall(function() local t return t.x end)
  return ok and 1 or 2
end

-- === a method on a text library: 1, unsure
function string.starts(s, p) return s:sub(1, #p) == p end
function probe()
  return ("jump"):starts("ju") and 1 or 2
end

-- === two stores at once: 5, right
function probe()
  local t, i = {}, 1
  i, t[i] = 2, 5
  return t[1] or 0
end

-- === a text times a number: 9, right
function probe()
  return "2" * "4" + #tostring(10 / 2)
end

-- === the globals by name: 6, unsure
speed_2 = 6
function probe()
  return _G["speed_" .. 2]
end
