-- The public functions and methods for volumes and cube maps that are in Lua. Each loads its module at its first call.
local from = require "noisebox.core.deferred"

local volumes = {}

---By the name of the table that they are added to.
volumes.FUNCTIONS = { volume = { channels = from("noisebox.volume.packing", "channels") } }

---By the name of the class that they are added to.
volumes.METHODS = {
  image = { cloud = from("noisebox.volume.cloud", "draw") },
  volume = { to_field = from("noisebox.volume.fields", "of_volume") },
  cubemap = { to_field = from("noisebox.volume.fields", "of_cubemap") },
}

return volumes
