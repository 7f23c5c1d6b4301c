-- Stands in for LÖVE's window, graphics and audio, which need a display and a device.
-- Pictures and fonts have their true sizes, since a game's bodies may take theirs from them.

local screen = { width = 800, height = 600, labels = {} }
local DESKTOP = { 1920, 1080 }
local DEFAULTS = {
  BackgroundColor = { 0, 0, 0, 1 },
  BlendMode = { "alpha", "alphamultiply" },
  DefaultFilter = { "linear", "linear", 1 },
  Filter = { "linear", "linear", 1 },
  LineStyle = { "smooth" },
  LineWidth = { 1 },
  LineHeight = { 1 },
  PointSize = { 1 },
  DPIScale = { 1 },
  Volume = { 1 },
  Pitch = { 1 },
  Duration = { 1 },
  Count = { 0 },
  Position = { 0, 0 },
  Title = { "" },
  RendererInfo = { "none", "", "", "" },
  Supported = { {} },
  CanvasFormats = { {} },
  Stats = { { drawcalls = 0, texturememory = 0 } },
  SystemLimits = { { texturesize = 8192 } },
}

-- A method that `own` lacks does nothing, but that a getter gives back what its setter was given.
---@param own table
---@return table
local function quiet(own)
  local values = setmetatable({}, { __index = DEFAULTS })
  return setmetatable(own, {
    __index = function(_, name)
      local verb, what = tostring(name):match("^(%l*)(.*)")
      local first = rawget(own, "typeOf") and 2 or 1
      own[name] = function(...)
        if verb == "set" then values[what] = { select(first, ...) } end
        if verb == "get" then return unpack(values[what] or {}) end
      end
      return own[name]
    end,
  })
end

---@param kind string
---@param methods table?
---@return userdata
local function object(kind, methods)
  local proxy, own = newproxy(true), methods or {}
  function own.type() return kind end
  function own.typeOf(_, name) return name == kind or name == "Object" or name == "Drawable" end
  function own.clone() return proxy end
  getmetatable(proxy).__index = quiet(own)
  return proxy
end

---@param width number
---@param height number
---@return table
local function sized(width, height)
  local own = {}
  function own.getWidth() return width end
  function own.getHeight() return height end
  function own.getDimensions() return width, height end
  function own.newImageData() return love.image.newImageData(width, height) end
  own.getPixelWidth, own.getPixelHeight, own.getPixelDimensions = own.getWidth, own.getHeight, own.getDimensions
  return own
end

local graphics, window, audio = {}, {}, {}

function graphics.newImage(source)
  local is_data = type(source) == "userdata" and source:typeOf("ImageData")
  return object("Image", sized((is_data and source or love.image.newImageData(source)):getDimensions()))
end

function graphics.newCanvas(width, height)
  return object("Canvas", sized(width or screen.width, height or screen.height))
end

function graphics.newQuad(x, y, width, height)
  local quad = object("Quad")
  quad:setViewport(x, y, width, height)
  return quad
end

function graphics.newSpriteBatch(texture)
  local batch = object("SpriteBatch", { add = function() return 1 end })
  batch:setTexture(texture)
  return batch
end

function graphics.newFont(first, second)
  local size = tonumber(second) or tonumber(first) or 12
  local font = {}
  function font.getHeight() return math.ceil(size * 1.15) end
  function font.getWidth(_, text) return math.ceil(#tostring(text) * size * 0.55) end
  function font.getWrap(_, text, limit) return limit, { text } end
  font.getAscent, font.getBaseline, font.getDescent = font.getHeight, font.getHeight, function() return 0 end
  return object("Font", font)
end

function graphics.setNewFont(...)
  graphics.setFont(graphics.newFont(...))
  return graphics.getFont()
end

local color = { 1, 1, 1, 1 }
function graphics.setColor(red, ...) color = type(red) == "table" and red or { red, ... } end
function graphics.getColor() return color[1] or 1, color[2] or 1, color[3] or 1, color[4] or 1 end

function graphics.newImageFont() return graphics.newFont() end
function graphics.newText() return object("Text", sized(60, 14)) end
function graphics.newShader() return object("Shader") end
function graphics.newMesh() return object("Mesh") end
function graphics.newParticleSystem() return object("ParticleSystem") end
function graphics.getWidth() return screen.width end
function graphics.getHeight() return screen.height end
function graphics.getDimensions() return screen.width, screen.height end
function graphics.isActive() return true end
function graphics.transformPoint(x, y) return x, y end
graphics.getPixelWidth, graphics.getPixelHeight = graphics.getWidth, graphics.getHeight
graphics.getPixelDimensions, graphics.inverseTransformPoint = graphics.getDimensions, graphics.transformPoint
graphics.isCreated = graphics.isActive

-- Where words were drawn says where a menu's buttons are.
function graphics.printf(text, ...)
  local x, y, limit, align = select(type(...) == "userdata" and 2 or 1, ...)
  if type(text) ~= "string" or type(x) ~= "number" or type(y) ~= "number" then return end
  screen.labels[#screen.labels + 1] = { text = text, x = x + (align == "center" and limit / 2 or 5), y = y + 5 }
end

function graphics.print(text, ...)
  if select("#", ...) > 0 then graphics.printf(text, ...) end
end

function window.setMode(wanted_width, wanted_height)
  local width, height = tonumber(wanted_width), tonumber(wanted_height)
  screen.width, screen.height = width > 0 and width or DESKTOP[1], height > 0 and height or DESKTOP[2]
  return true
end

function window.getMode() return screen.width, screen.height, { vsync = 1, refreshrate = 60, display = 1 } end
function window.getDesktopDimensions() return unpack(DESKTOP) end
function window.getFullscreenModes() return { { width = DESKTOP[1], height = DESKTOP[2] } } end
function window.toPixels(...) return ... end
window.updateMode, window.fromPixels = window.setMode, window.toPixels
window.isOpen, window.isVisible, window.hasFocus = graphics.isActive, graphics.isActive, graphics.isActive

function audio.newSource() return object("Source", { tell = function() return 0 end }) end
audio.newQueueableSource = audio.newSource

screen.modules = { graphics = quiet(graphics), window = quiet(window), audio = quiet(audio) }
graphics.setNewFont()
return screen
