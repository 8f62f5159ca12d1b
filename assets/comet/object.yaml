kind: vehicle
id: x7gpu.ride.comet
name: Comet Trains
description: Streamlined four-seat cars with lap bars
capacity: 4 passengers per car
authors: x7gpu
ride_type: looping_rc
sprites: auto
min_cars_per_train: 3
max_cars_per_train: 8
running_sound: steel
secondary_sound: scream1
default_colors:
  - [bright_red, white, yellow]
  - [dark_blue, icy_blue, white]
  - [black, light_orange, light_orange]
configuration: {default: 1, front: 0}
meshes: {front_car: front_car.obj, car: car.obj, lap_bar: lap_bar.obj, guest: guest.obj}

# The lap bars swing forwards over the four restraint frames.
_opening: &opening [[0, 0, 0], [0, -15, 0], [0, -30, 0], [0, -45, 0]]

vehicles:
  - &car
    flags: [secondary_remap, tertiary_remap, riders_scream, restraint_animation]
    mass: 650
    spacing: 3.0
    draw_order: 7
    model:
      - {mesh: front_car}
      - &front_bar {mesh: lap_bar, position: [0.78, 0.26, 0], orientation: *opening}
      - &rear_bar {mesh: lap_bar, position: [-0.18, 0.26, 0], orientation: *opening}
    # One guest mesh serves both seats of a row: the second wears the second shirt colour.
    riders:
      - - {mesh: guest, position: [0.27, 0.42, -0.27]}
        - {mesh: guest, position: [0.27, 0.42, 0.27], swap_remap: true}
      - - {mesh: guest, position: [-0.69, 0.42, -0.27]}
        - {mesh: guest, position: [-0.69, 0.42, 0.27], swap_remap: true}
  - <<: *car
    mass: 600
    spacing: 2.4
    model: [{mesh: car}, *front_bar, *rear_bar]
