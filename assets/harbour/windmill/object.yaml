kind: small_scenery
id: x7gpu.scenery_small.windmill
name: Windmill
authors: x7gpu
scenery_group: x7gpu.scenery_group.harbour
price: 25
removal_price: -15
voffset_centre: true
# Height and colour flags come from the model.
meshes: [tower.obj, sails.obj]
model:
  - {mesh_index: 0}
  # Four sails repeat every quarter turn, so that is the whole loop.
  - {mesh_index: 1, position: [1.2, 3.35, 0], spin: {axis: x, degrees: 90, frames: 16}}
animation: {delay: 1, overlay: true}
