kind: ride
id: x7gpu.ride.ice_cream_stall
name: Ice Cream Stall
authors: x7gpu
description: A striped stall that sells ice cream
ride_type: food_stall
sells: ice_cream
disable_painting: false
car_colours: [[bright_pink], [icy_blue]]
# The origin is the middle of the tile, and the counter faces +X.
meshes: [stall.obj]
# A roof takes the most light, so its colour is set a little darker.
materials: {Remap1: {brightness: 0.7}}
