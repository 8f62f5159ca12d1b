kind: path_addition
id: x7gpu.footpath_item.lantern
name: Harbour Lantern
authors: x7gpu
scenery_group: x7gpu.scenery_group.harbour
price: 40 # in tens of pence
render_as: lamp # or bin, bench, fountain
is_breakable: true
# The origin is the item's foot, and +X points out of the path.
meshes: {post: post.obj, light: light.obj}
model:
  - {mesh: post}
  - {mesh: light, position: [0, 1.82, 0]}
broken_model:
  - {mesh: post}
  - {mesh: light, position: [0, 1.78, 0], orientation: [0, 115, 0]}
