//! summary  A fighter skims a winding canyon at dusk
//! duration 48b

//! param float speed = 45 [0, 500]                  The fighter's speed, in units a second
//! param float lag = 0.3 [0, 2]                     Seconds by which the camera trails it
//! param float bank = 1 [0, 5]                      How hard it rolls into turns
//! param float camera-height = 3 [-5, 500]          How far above the flight path the camera is
//! param float camera-back = 9 [0, 200]             How much farther back it is
//! param float camera-orbit = 0 [-3600, 3600]       Degrees around the fighter; 90 is to its right
//! param float camera-pitch = 0 [-90, 90]           Degrees by which the camera tilts up
//! param float focal = 1 [0.1, 10]                  Focal length, in picture heights
//! param bool  fighter = 1                          0 hides the fighter and its shadow
//! param float sun = 3 [0, 20]                      The sun's strength
//! param float sun-elevation = 10.3442 [0, 90]      Its degrees above the horizon
//! param float sun-azimuth = 30.4655 [-3600, 3600]  Its degrees to the right of the canyon's course
//! param float dust = 0.45 [0, 5]                   How much dust hangs in the canyon
//! param float glare = 0.22 [0, 4]                  How brightly the sun lights the dust
//! param float haze = 1 [0, 10]                     How quickly far rock fades
//! param float blue = 0 [0, 1]                      Clears the sky from dusty rose to deep blue
//! const float relief = 0 [0, 2]                    Beds, flakes and cracks in the cliffs
//! const float ripples = 0 [0, 2]                   Ripples in the sand
//! const float bounce = 0 [0, 4]                    Light thrown into the shade by sky and rock
//! const bool  clean-shadows = 0                    1 stops leaks and teeth; it is grainy without --samples
//! const bool  veil = 0                             1 puts haze and dust in front of the fighter too
//! const bool  scouts = 0                           1 starts each ray near where a few sent ahead have landed
//! const int   steps = 180 [1, 2000]                The most steps that a ray may take
//! const int   bisections = 5 [1, 20]               How often the last step is halved to find the rock
//! const int   dust-steps = 16 [4, 256]             How many points of the dust each ray visits
//! param float scale = 0.6 [0.05, 1]                The terrain's resolution, as a share of the frame's
//! param float exposure = 1 [0, 16]                 Multiplies the light before the tone map
//! param float bloom = 0.15 [0, 4]                  The glow around bright things
//! param float fringe = 0 [0, 10]                   Colour fringes toward the corners
//! param float vignette = 0.35 [0, 1]               How much darker the corners are
//! param float grain = 0 [0, 1]                     Film grain
//! param bool  dither = 0                           1 hides 8-bit banding in faint noise

//! preset demo  glare=1 bloom=0.5 fringe=1 grain=0.03                        The original demo's grade
//! preset film  scale=1 bisections=8 dither=1 --samples=16 --shutter=180     Final quality
//! preset film += scouts=1 steps=400 dust-steps=6 clean-shadows=1 relief=1 ripples=1 bounce=1 veil=1
//! preset film += blue=1 dust=0.3 haze=0.7
//! preset draft scale=0.3 bloom=0                                            Rough and quick, to judge motion

// The tour climbs out to see the giant, dives to follow the ship's shadow over the sand and up a wall, and then
// circles the fighter.
//! preset tour  blue=1  Directed: the giant, the ship's shadow, and the fighter from every side
//! preset tour += camera-height@0.8=3:smooth @4.2=110:smooth @6=116:smooth @9=9:smooth @12.6=5:smooth
//! preset tour += camera-height@14=4:smooth @16=1:smooth @19.5=1.5:smooth @23=3:smooth
//! preset tour += camera-back@0.8=9:smooth @4.2=110:smooth @6=110:smooth @9=10:smooth @12.6=7:smooth
//! preset tour += camera-back@14=7:smooth @16=7.5:smooth @19.5=7.5:smooth @23=9:smooth
//! preset tour += camera-pitch@0.8=0:smooth @2.4=12:smooth @4.4=57:smooth @6=59:smooth
//! preset tour += camera-pitch@7.6=4:smooth @9=-18:smooth @11=-10:smooth @12.6=-1:smooth
//! preset tour += camera-pitch@14=0:smooth @17.5=-14:smooth @19.5=-7:smooth @23=0:smooth
//! preset tour += camera-orbit@2.6=0:smooth @4.6=20:smooth @6=14:smooth @8=0:smooth @13=-8:smooth
//! preset tour += camera-orbit@14=0:smooth @16.5=78:smooth @18.5=108:smooth @20.5=240:smooth @23=360:smooth
//! preset tour += lag@7=0.3:smooth @9=0.12:smooth @14=0.12:smooth @16=0:smooth @20=0:smooth @23=0.3:smooth
//! preset tour += focal@2=1:smooth @4.4=0.62:smooth @6=0.62:smooth @9=1:smooth
//! preset tour += focal@12.6=1.3:smooth @14.5=1.1:smooth @17=0.75:smooth @23=1:smooth
//! preset tour += sun@1=3:smooth @4=2.4:smooth @8.5=1.5:smooth @11=1.6:smooth
//! preset tour += sun@12.5=2.4:smooth @16=2:smooth @19=2:smooth @23=3:smooth
//! preset tour += sun-azimuth@1=30.4655:smooth @5=78:smooth @8.5=50:smooth @10.5=150:smooth @11.7=205:smooth
//! preset tour += sun-azimuth@13.5=207:smooth @16.5=375:smooth @20=372:smooth @23=390.4655:smooth
//! preset tour += sun-elevation@1=10.3442:smooth @5=8:smooth @8.5=55:smooth @10.3=68:smooth
//! preset tour += sun-elevation@11.7=24:smooth @12.7=11:smooth @13.6=10:smooth @15=55:smooth
//! preset tour += sun-elevation@17=48:smooth @20=45:smooth @23=10.3442:smooth

//! view steps    How many steps each ray took
//! view depth    The distance to the rock
//! view normals  The way the rock faces
//! view albedo   Strata, sand and streaks, unlit
//! view shadow   How much of the sun the rock sees
//! view dust     The light that the dust scatters
//! view map      The terrain from above, with the flight path and the ship
//! view noise    Both channels of the noise volume, a slice at a time
