-- === a block's local hides an outer one: 1.5, right
function probe()
  local k = 1.5
  do local k = 2 end
  return k
end

-- === a branch's local ends with it: 3, right
k = 3
function probe()
  if true then local k = 2 end
  return k
end

-- === a loop's variable ends with it: 7, right
function probe()
  local i = 7
  for i = 1, 3 do end
  return i
end

-- === a local declared again is new: 12, right
function probe()
  local a = 1
  local f = function() return a end
  local a = 2
  return f() * 10 + a
end

-- === closures in a while loop: 3, right
function probe()
  local fs, i = {}, 0
  while i < 3 do i = i + 1 local j = i fs[i] = function() return j end end
  return fs[1]() + fs[2]()
end

-- === until sees the body's local: 3, right
function probe()
  local n = 0
  repeat local done = n >= 2 n = n + 1 until done
  return n
end

-- === pcall of an error: 1.5, right
function probe()
  local ok = pcall(function() error("x") end)
  return ok and 2 or 1.5
end

-- === pcall gives every result: 6, right
function probe()
  local ok, a, b = pcall(function() return 2, 3 end)
  return a * b
end

-- === an error's table: 4, right
function probe()
  local ok, e = pcall(error, {code = 4})
  return e.code
end

-- === a failed assert: 2, right
function probe()
  return pcall(function() assert(false) end) and 1 or 2
end

-- === sort: 13, right
function probe()
  local t = {3, 1, 2}
  table.sort(t)
  return t[1] * 10 + t[3]
end

-- === sort by a function: 5, right
function probe()
  local t = {{z = 1}, {z = 5}, {z = 3}}
  table.sort(t, function(a, b) return a.z > b.z end)
  return t[1].z
end

-- === concat: 8, right
function probe()
  return #table.concat({"a", "bc", 1}, ", ")
end

-- === insert and remove: 14, right
function probe()
  local t = {1, 2, 3}
  table.insert(t, 1, 9)
  table.remove(t, 2)
  return t[1] + t[2] + table.remove(t)
end

-- === format as a key: 4, right
function probe()
  local t = {jump_02 = 4}
  return t[string.format("%s_%02d", "jump", 2)] or 1
end

-- === format to places: 2.3, right
function probe()
  return tonumber(("%.1f"):format(2.26))
end

-- === tonumber of a word: 5, right
function probe()
  return tonumber("x") or 5
end

-- === tonumber in a base: 255, right
function probe()
  return tonumber("ff", 16)
end

-- === tostring of a flag: 4, right
function probe()
  return #tostring(true)
end

-- === rep and byte: 103, right
function probe()
  return #("ab"):rep(3) + ("a"):byte()
end

-- === an escape: 3, right
function probe()
  return #"a\nb"
end

-- === gsub counts: 2, right
function probe()
  local s, n = ("a-b-c"):gsub("-", "")
  return n
end

-- === gmatch pairs: 3, right
function probe()
  local n = 0
  for k, v in ("a=1,b=2"):gmatch("(%a)=(%d)") do n = n + v end
  return n
end

-- === plain find: 2, right
function probe()
  return (("a.b"):find(".", 1, true))
end

-- === goto continue: 8, right
function probe()
  local n = 0
  for i = 1, 4 do if i == 2 then goto continue end n = n + i ::continue:: end
  return n
end

-- === goto out of two loops: 2, right
function probe()
  local n = 0
  for i = 1, 3 do for j = 1, 3 do n = n + 1 if j == 2 then goto done end end end
  ::done::
  return n
end

-- === varargs: 9, right
local function sum(...) local n = 0 for _, v in ipairs({...}) do n = n + v end return n + select("#", ...) end
function probe()
  return sum(1, 2, 3)
end

-- === brackets keep one value: 1, right
local function two() return 1, 2 end
function probe()
  local t = {(two())}
  return #t
end

-- === only the last call spreads: 3, right
local function two() return 1, 2 end
function probe()
  local t = {two(), two()}
  return #t
end

-- === swap: 21, right
function probe()
  local a, b = 1, 2
  a, b = b, a
  return a * 10 + b
end

-- === too many values: 2, right
function probe()
  local a = 1
  a = 2, 3
  return a
end

-- === inheritance: 3, right
local A = {speed = 2} A.__index = A
function A:get() return self.speed end
local B = setmetatable({}, A) B.__index = B
function probe()
  local b = setmetatable({}, B)
  B.speed = 3
  return b:get()
end

-- === an index function: 8, right
function probe()
  local t = setmetatable({}, {__index = function(_, k) return k * 2 end})
  return t[4]
end

-- === newindex: 4, right
function probe()
  local log = {}
  local t = setmetatable({}, {__newindex = function(_, k, v) log[k] = v * 2 end})
  t.a = 2
  return log.a or 1
end

-- === vector metamethods: -3, right
local V = {}
local function v(x) return setmetatable({x = x}, V) end
V.__add = function(a, b) return v(a.x + b.x) end
V.__unm = function(a) return v(-a.x) end
function probe()
  return (-(v(1) + v(2))).x
end

-- === eq and lt: 3, right
local M = {__eq = function() return true end, __lt = function(a, b) return a.n < b.n end}
function probe()
  local a, b = setmetatable({n = 1}, M), setmetatable({n = 2}, M)
  return (a == b and 1 or 0) + (a < b and 2 or 0)
end

-- === a callable table: 6, right
local C = setmetatable({}, {__call = function(_, n) return {n = n} end})
function probe()
  return C(6).n
end

-- === modulo of a negative: 2, right
function probe()
  return -7 % 3
end

-- === power binds before minus: -4, right
function probe()
  return -2 ^ 2
end

-- === modf and fmod: 2.5, right
function probe()
  local a, b = math.modf(3.25)
  return a + b * 2 + math.fmod(-7, 3)
end

-- === trigonometry: 181.785398, right
function probe()
  return math.atan2(1, 1) + math.tan(math.rad(45)) + math.deg(math.pi)
end

-- === a loop counts down: 22, right
function probe()
  local n = 0
  for i = 10, 1, -3 do n = n + i end
  return n
end

-- === ipairs stops at nil: 1, right
function probe()
  local t = {1, 2, 3, 4}
  t[2] = nil
  local n = 0
  for _, v in ipairs(t) do n = n + v end
  return n
end

-- === filled from the end: 2, right
function probe()
  local t = {}
  t[2] = 5 t[1] = 4
  return #t
end

-- === next as an iterator: 3, right
function probe()
  local n = 0
  for k, v in next, {a = 1, b = 2} do n = n + v end
  return n
end

-- === a stateless iterator: 6, right
local function step(limit, i) if i < limit then return i + 1 end end
function probe()
  local n = 0
  for i in step, 3, 0 do n = n + i end
  return n
end

-- === removing while walking: 4, right
function probe()
  local t = {1, 2, 3, 4}
  local n = 0
  for i, v in ipairs(t) do n = n + v table.remove(t, i) end
  return n
end

-- === a coroutine: 2, unsure
function probe()
  local k = 1
  local co = coroutine.wrap(function() k = 2 coroutine.yield() k = 3 end)
  co()
  return k
end

-- === unpack a range: 5, right
function probe()
  local a, b = unpack({1, 2, 3}, 2)
  return a + b
end

-- === a library function as a value: 2, right
local floor, max = math.floor, math.max
function probe()
  return max(floor(2.7), 1)
end

-- === texts compare by letters: 1, right
function probe()
  return "apple" < "banana" and 1 or 2
end

-- === zero is true: 3, right
function probe()
  return 0 and 3 or 4
end

-- === bit operations: 10, right
local bit = require("bit")
function probe()
  return bit.band(6, 3) + bit.lshift(1, 3)
end

-- === type of a missing field: 1, right
function probe()
  local t = {}
  return type(t.x) == "nil" and type(print) == "function" and 1 or 2
end

-- === a nil field is absent: 1, right
function probe()
  local t = {a = nil, b = 1}
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return next({a = nil}) and 9 or n
end

-- === loadstring: 2, unsure
k = 1
function probe()
  loadstring("k = 2")()
  return k
end
