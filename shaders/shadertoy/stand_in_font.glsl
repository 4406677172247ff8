// A stand-in for Shadertoy's font: 16x16 letters in the order of Latin-1, from the top left.

// From the space to '_'. Each octal digit is a row of three dots, from the top.
const int GLYPHS[] = int[](
    000000, 022202, 055000, 057575, 076737, 051245, 025257, 022000, 012221, 042224, 052500, 002720, 000024,
    000700, 000002, 011244, 075557, 062227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717,
    002020, 002024, 012421, 007070, 042124, 071202, 075747, 025755, 065656, 034443, 065556, 074647, 074644,
    034557, 055755, 072227, 011152, 055655, 044447, 057555, 075555, 025552, 065644, 025573, 065655, 034216,
    072222, 055557, 055552, 055575, 055255, 055222, 071247, 032223, 044211, 062226, 025000, 000007);

bool isLit(int glyph, ivec2 dot) {
    return all(lessThan(uvec2(dot), uvec2(3, 5))) && (glyph >> 3 * (4 - dot.y) + 2 - dot.x & 1) != 0;
}

vec2 fromStroke(vec2 p, vec2 way) {
    return p - way * clamp(dot(p, way) / max(dot(way, way), 1e-6), 0.0, 1.0);
}

// From the nearest stroke to `p`. Strokes join neighbouring dots, aslant only where no corner joins them.
vec2 fromGlyph(int glyph, vec2 p) {
    const vec2 PITCH = vec2(0.13, 0.125);
    vec2 nearest = vec2(0.5);
    for (int i = 0; i < 15 * 5; i++) {
        ivec2 from = ivec2(i % 3, i / 3 % 5),
              way = ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(1), ivec2(-1, 1))[i / 15];
        bool hasCorner =
            way.x * way.y != 0 && (isLit(glyph, from + ivec2(way.x, 0)) || isLit(glyph, from + ivec2(0, 1)));
        if (!isLit(glyph, from) || !isLit(glyph, from + way) || hasCorner) continue;
        vec2 away = fromStroke(p - 0.5 - PITCH * vec2(from - ivec2(1, 2)), PITCH * vec2(way));
        if (length(away) < length(nearest)) nearest = away;
    }
    return nearest;
}

// Coverage, the distance's gradient, and a half plus the distance in cells.
vec4 font(vec2 uv) {
    int code = int(16.0 * uv.x) + 16 * int(16.0 * uv.y);
    if (code > 96 && code < 123) code -= 32; // small letters are capitals
    vec2 away = fromGlyph(code >= 32 && code < 96 ? GLYPHS[code - 32] : 0, fract(16.0 * uv));
    float gap = length(away) - 0.045;
    return vec4(clamp(0.5 - 64.0 * gap, 0.0, 1.0), 0.5 + 0.5 * away / max(length(away), 1e-6), 0.5 + gap);
}
