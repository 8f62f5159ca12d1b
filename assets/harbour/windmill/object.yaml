kind: small_scenery
id: x7gpu.scenery_small.windmill
name: Windmill
authors: x7gpu
scenery_group: x7gpu.scenery_group.harbour
price: 25
removal_price: -15
voffset_centre: true
# Height and colour flags come from the model.
meshes: {tower: tower.obj, sails: sails.obj}
model:
  - {mesh: tower}
  # Four sails repeat every quarter turn, so that is the whole loop.
  - {mesh: sails, position: [1.2, 3.35, 0], spin: {axis: x, degrees: 90, frames: 16}}
animation: {delay: 1, overlay: true}
