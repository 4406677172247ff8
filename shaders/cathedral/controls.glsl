// What --set, --preset and --view can choose. A `const` is compiled in, so what it turns off costs nothing.
//
//! summary  A hall of dark arches that recedes into blue fog around a black orb
//! duration 16
//
//! const int   stage = 8 [1, 8]            How much is built: from the camera's rays (1) to everything (8)
//! param float yaw = 0 [-50, 50]           Degrees that the camera turns to the right
//! param float pitch = 0 [-25, 35]         Degrees that the camera turns upward
//! param float fog = 1 [0, 4]              How thick the air is
//! param float pulse = 1 [0, 4]            How bright the ring is that spreads from the orb
//! param float twist = 1 [0, 3]            How far the hall winds about its length
//
//! param int   steps = 96 [1, 512]         The most steps that a ray takes; try 5
//! const int   shadow-steps = 24 [0, 128]  The most steps toward the light; 0 for no shadows
//! const int   occlusion-taps = 5 [0, 16]  Probes for ambient occlusion; 0 for none
//! const bool  reflections = true          Whether the floor mirrors the hall, or only the orb and fog
//! const bool  skip = true                 Whether rays cross the empty nave without measuring the stone
//
//! param float epsilon = 0.001 [0.0001, 1]  How near a surface counts as a hit; try 0.25
//! param float safety = 0.8 [0.1, 4]        The share of the safe distance that a step takes; try 2.5
//! param vec3  shift = 0 [-8, 8]            Moves the camera, even into stone; try 3.8,0,-0.6
//! param float cell-offset = 0 [-2, 2]      Slides each bay toward the border of its cell; try -2
//! param float shadow-bias = 4 [0, 100]     Epsilons above a surface that a shadow ray starts; try 0
//
//! preset high      --max-pixels=1350000  The default budgets, with a cap on pixels
//! preset balanced  steps=72 shadow-steps=14 occlusion-taps=4 --max-pixels=720000  Fewer steps and pixels
//! preset saver     steps=48 shadow-steps=0 occlusion-taps=0 reflections=false --max-pixels=360000  Cheapest
//
//! view steps    How many steps each ray took
//! view normals  Which way each surface faces
//! view bands    A band for each metre from the camera; red where a ray starts inside a solid

// Each stage adds one idea to those before it.
const int STAGE_RAYS = 1, STAGE_DISTANCE = 2, STAGE_MARCH = 3, STAGE_NORMALS = 4;
const int STAGE_BAY = 5, STAGE_HALL = 6, STAGE_LIGHT = 7, STAGE_AIR = 8;

// All that moves follows this, from 0 to 1 over the duration, so the scene loops.
float loopPhase() { return fract(iTime / 16.0); }
