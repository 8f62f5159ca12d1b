kind: large_scenery
id: x7gpu.scenery_large.boathouse
name: Boathouse
authors: x7gpu
scenery_group: x7gpu.scenery_group.harbour
price: 120
removal_price: -80
# The tiles, their clearance and the colour flags come from the model. Tile 0 is centred on the origin.
meshes: [boathouse.obj]
# A roof takes the most light, so its colour is set a little darker.
materials: {Remap1: {brightness: 0.7}}
