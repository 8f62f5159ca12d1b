kind: vehicle
id: x7gpu.ride.suspended_car
name: Swallow Cars
authors: x7gpu
description: Two-seat cabins that swing out in the curves
capacity: 2 passengers per car
ride_type: suspended_swinging_rc
sprites: auto
min_cars_per_train: 2
max_cars_per_train: 7
running_sound: steel
secondary_sound: scream1
default_colors: [[dark_blue, white], [saturated_red, yellow]]
meshes: {bogie: bogie.obj, cabin: cabin.obj, guest: guest.obj}
vehicles:
  - mass: 400
    spacing: 2.2
    draw_order: 2
    flags: [secondary_remap, riders_scream]
    swing: {type: suspended, pivot: [0, -0.2, 0]}
    model:
      - {mesh: bogie, fixed: true} # the bogie stays on the rails
      - {mesh: cabin}
    riders:
      - - {mesh: guest, position: [-0.25, -1.55, -0.27]}
        - {mesh: guest, position: [-0.25, -1.55, 0.27], swap_remap: true}
