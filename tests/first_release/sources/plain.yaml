kind: sprites
meshes: box.obj
