kind: sheet
meshes: box.obj
directions: 3
pixels_per_unit: 30
page_size: 16
passes: depth
tags: {team: red}
