kind: scenery_group
id: x7gpu.scenery_group.harbour
name: Harbour
authors: x7gpu
priority: 40 # its place among the tabs
# The tab's icon is rendered from this; or name a picture under `preview`.
meshes: [lifebuoy.obj]
# With no `entries`, it takes the objects of the run whose `scenery_group` it is.
