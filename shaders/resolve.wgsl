// Which samples make a pixel. Twin of `src/trace/cpu/resolve.rs`.
// `first` is where the pixel's sixteen samples start in `hits`; a set of them is one bit each.

var<workgroup> hits: array<Hit, 256>;

// A pixel's colour is `weight` times the sum of the `used` samples. With no owner it is transparent.
struct Filter {
    owner: u32,
    used: u32,
    weight: f32,
    // No sample remains, so the centre stands in for the first.
    from_centre: u32,
}

fn having(first: u32, flags: u32) -> u32 {
    var lanes = 0u;
    for (var i = 0u; i < 16u; i++) {
        lanes |= u32((hits[first + i].sample & flags) != 0u) << i;
    }
    return lanes;
}

// The samples no deeper than an outline at `depth`: by `depth` in x, and by `front` in y.
fn reaching(first: u32, depth: f32) -> vec2u {
    var lanes = vec2u();
    for (var i = 0u; i < 16u; i++) {
        lanes |= vec2u(vec2f(hits[first + i].depth, hits[first + i].front) <= vec2f(depth + EDGE_TOLERANCE)) << vec2u(i);
    }
    return lanes;
}

fn drawn(first: u32) -> u32 {
    return having(first, HIT) & ~having(first, MASK);
}

fn inside(first: u32, depth: f32) -> u32 {
    return reaching(first, depth).x & ~having(first, VISIBLE_MASK);
}

fn nearest(first: u32, lanes: u32) -> u32 {
    var best = firstTrailingBit(lanes);
    for (var i = best + 1u; i < 16u; i++) {
        if ((lanes >> i) & 1u) != 0u && hits[first + i].depth < hits[first + best].depth {
            best = i;
        }
    }
    return best;
}

// For a palette: each pixel is drawn or not.
fn resolve(centre: Hit, first: u32) -> Filter {
    var owner = centre.sample;
    var depth = centre.depth;
    let edges = having(first, EDGE);
    if edges != 0u {
        let edge = hits[first + nearest(first, edges)];
        let stands_out = edge.depth < centre.front - EDGE_TOLERANCE || (owner & (MASK | VISIBLE_MASK)) != 0u;
        if stands_out && countOneBits(inside(first, edge.depth)) >= EDGE_QUORUM {
            owner = edge.sample;
            depth = edge.depth;
        }
    }
    if (owner & (HIT | MASK)) != HIT {
        return Filter();
    }

    var kept = 0xffffu;
    if (owner & NO_BLEED) == 0u {
        kept &= ~having(first, NO_BLEED);
    }
    var used = kept & drawn(first);
    var darkening = 1.0;
    if (owner & EDGE) == 0u {
        kept = used;
    } else {
        let near = reaching(first, depth);
        kept &= ~(~near.x & (having(first, MASK) | near.y));
        let within = kept & inside(first, depth);
        used &= within;
        if (owner & DARK_EDGE) != 0u {
            darkening = 0.5 + 0.5 * f32(countOneBits(within)) / f32(max(countOneBits(kept), 1u));
        }
    }
    if kept == 0u {
        return Filter(owner, 1u, 1.0, 1u);
    }
    return Filter(owner, used, darkening / f32(countOneBits(kept)), 0u);
}

// For true colour: the mean of whatever is drawn, however little of the pixel that covers.
fn resolve_smooth(first: u32) -> Filter {
    let used = drawn(first);
    if used == 0u {
        return Filter();
    }
    return Filter(hits[first + nearest(first, used)].sample, used, 1.0 / f32(countOneBits(used)), 0u);
}
