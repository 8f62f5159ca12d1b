kind: wall
id: object
name: Object
meshes: box.obj
