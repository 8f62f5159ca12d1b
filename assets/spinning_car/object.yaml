kind: vehicle
id: x7gpu.ride.spinning_car
name: Teacup Cars
authors: x7gpu
description: Round cars that spin freely in the curves
capacity: 2 passengers per car
ride_type: spinning_wild_mouse
sprites: auto
min_cars_per_train: 1
max_cars_per_train: 1
running_sound: steel
secondary_sound: scream1
default_colors: [[bright_purple, yellow], [teal, white]]
# Every view is stored 32 times, and this track never turns on a slope.
rotations: {slopes25: 4, slopes60: 4}
meshes: {chassis: chassis.obj, tub: tub.obj, guest: guest.obj}
vehicles:
  - mass: 440
    spacing: 2.0
    draw_order: 7
    flags: [secondary_remap, riders_scream]
    spin: {frames: 32}
    model:
      - {mesh: chassis, fixed: true}
      - {mesh: tub}
    riders:
      - - {mesh: guest, position: [-0.27, 0.5, -0.27]}
        - {mesh: guest, position: [-0.27, 0.5, 0.27], swap_remap: true}
