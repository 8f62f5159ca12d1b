kind: ride
id: x7gpu.ride.carousel
name: Carousel
authors: x7gpu
description: Wooden horses under a striped canopy
ride_type: merry_go_round
disable_painting: false
car_colours: [[bright_red, dark_blue], [teal, yellow]]
# A roof takes the most light, so its colour is set a little darker.
materials: {Remap1: {brightness: 0.7}}
meshes: {carousel: carousel.obj, guest: guest.obj}
# Name what turns and one pair of riders; all 100 poses follow from that.
motion:
  parts: {mesh: carousel}
  seat:
    - {mesh: guest, position: [3.7, 1.13, 0.03], orientation: [90, 0, 0]}
    - {mesh: guest, position: [2.75, 1.13, 0.03], orientation: [90, 0, 0], swap_remap: true}
