kind: wall
id: x7gpu.scenery_wall.railing
name: Quay Railing
authors: x7gpu
scenery_group: x7gpu.scenery_group.harbour
price: 20 # in tens of pence
is_allowed_on_slope: true
# A wall runs along Z for one tile, and its front faces -X.
meshes: [railing.obj]
