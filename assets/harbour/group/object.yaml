kind: scenery_group
id: x7gpu.scenery_group.harbour
name: Harbour
authors: x7gpu
priority: 40 # its place among the tabs
# The tab's icon is rendered from this; or name a picture under `preview`.
meshes: [lifebuoy.obj]
entries:
  - x7gpu.scenery_small.windmill
  - x7gpu.scenery_large.boathouse
  - x7gpu.scenery_wall.railing
  - x7gpu.footpath_banner.harbour
  - x7gpu.footpath_item.lantern
