kind: banner
id: x7gpu.footpath_banner.harbour
name: Harbour Banner
authors: x7gpu
scenery_group: x7gpu.scenery_group.harbour
price: 50 # in tens of pence
scrolling_mode: 7
# Laid out like a wall. A material with `Back` in its name marks the poles, which guests walk between.
meshes: [banner.obj]
