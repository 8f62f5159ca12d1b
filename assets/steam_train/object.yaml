kind: vehicle
id: x7gpu.ride.steam_train
name: Tank Engine Trains
authors: x7gpu
description: A small steam engine with open coaches
capacity: 4 passengers per coach
ride_type: miniature_railway
sprites: auto
min_cars_per_train: 3
max_cars_per_train: 7
running_sound: train
secondary_sound: whistle
default_colors: [[dark_green, white], [bordeaux_red, grey]]
zero_cars: 1
configuration: {default: 1, front: 0}
meshes: {engine: engine.obj, wheels: wheels.obj, coach: coach.obj, guest: guest.obj}

_turning: &turning {orientation: [[0, 0, 0], [0, -45, 0], [0, -90, 0], [0, -135, 0],
                                  [0, -180, 0], [0, -225, 0], [0, -270, 0], [0, -315, 0]]}

vehicles:
  - mass: 1500
    spacing: 2.8
    draw_order: 5
    flags: [secondary_remap]
    powered: {acceleration: 55, max_speed: 12}
    animation: {type: steam, cycle_length: 2.07} # the wheels' circumference
    steam_position: [0.98, 1.8]
    model:
      - {mesh: engine}
      - {mesh: wheels, position: [0.65, 0.33, 0], animate: *turning}
      - {mesh: wheels, position: [-0.1, 0.33, 0], animate: *turning}
      - {mesh: wheels, position: [-0.85, 0.33, 0], animate: *turning}
  - mass: 500
    spacing: 2.5
    draw_order: 5
    flags: [secondary_remap]
    model: {mesh: coach}
    riders:
      - - {mesh: guest, position: [0.25, 0.62, -0.27]}
        - {mesh: guest, position: [0.25, 0.62, 0.27], swap_remap: true}
      - - {mesh: guest, position: [-0.85, 0.62, -0.27]}
        - {mesh: guest, position: [-0.85, 0.62, 0.27], swap_remap: true}
