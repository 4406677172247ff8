// Random numbers from integers. Unlike fract(sin(x)), these are the same on every driver and CPU.

// One step of O'Neill's PCG (RXS-M-XS), as a hash.
uint pcg(uint n) {
    n = n * 747796405u + 2891336453u;
    n = (n ^ (n >> (4u + (n >> 28u)))) * 277803737u;
    return n ^ (n >> 22u);
}

// A hash's 32 bits as a number from 0 to 1.
float hashToUnit(uint hash) { return float(hash) / 4294967296.0; }

float random(uvec3 at) { return hashToUnit(pcg(at.x + pcg(at.y + pcg(at.z)))); }
