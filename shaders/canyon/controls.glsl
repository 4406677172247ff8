//! summary  A fighter skims a winding canyon at dusk
//! duration 48b

//! param float speed = 45 [0, 500]           The fighter's speed, in units a second
//! param float lag = 0.3 [0, 2]              Seconds by which the camera trails it
//! param float bank = 1 [0, 5]               How hard it rolls into turns
//! param float camera-height = 3 [-5, 500]   How far above the flight path the camera is
//! param float camera-back = 9 [0, 200]      How much farther back it is
//! param float camera-orbit = 0 [-3600, 3600] Degrees around the fighter; 90 is to its right
//! param float camera-pitch = 0 [-90, 90]    Degrees by which the camera tilts up
//! param float focal = 1 [0.1, 10]           Focal length, in picture heights
//! param bool  fighter = 1                   0 hides the fighter and its shadow
//! param float sun = 3 [0, 20]               The sun's strength
//! param float sun-elevation = 10.3442 [0, 90]  Its degrees above the horizon
//! param float sun-azimuth = 30.4655 [-3600, 3600]  Its degrees to the right of the canyon's course
//! param float dust = 0.45 [0, 5]            How much dust hangs in the canyon
//! param float glare = 0.22 [0, 4]           How brightly the sun lights the dust
//! param float haze = 1 [0, 10]              How quickly far rock fades
//! const int   steps = 180 [1, 2000]         The most steps that a ray may take
//! const int   bisections = 5 [1, 20]        How often the last step is halved to find the rock
//! param float scale = 0.6 [0.05, 1]         The terrain's resolution, as a share of the frame's
//! param float exposure = 1 [0, 16]          Multiplies the light before the tone map
//! param float bloom = 0.15 [0, 4]           The glow around bright things
//! param float fringe = 0 [0, 10]            Colour fringes toward the corners
//! param float vignette = 0.35 [0, 1]        How much darker the corners are
//! param float grain = 0 [0, 1]              Film grain
//! param bool  dither = 0                    1 hides 8-bit banding in faint noise

//! preset demo  glare=1 bloom=0.5 fringe=1 grain=0.03                        The original demo's grade
//! preset film  scale=1 bisections=10 dither=1 --samples=16 --shutter=180    Final quality
//! preset draft scale=0.3 bloom=0                                            Rough and quick, to judge motion

//! view steps    How many steps each ray took
//! view depth    The distance to the rock
//! view normals  The way the rock faces
//! view albedo   Strata, sand and streaks, unlit
//! view shadow   How much of the sun the rock sees
//! view dust     The light that the dust scatters
//! view map      The terrain from above, with the flight path and the ship
//! view noise    Both channels of the noise volume, a slice at a time
