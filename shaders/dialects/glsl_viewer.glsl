// What glslViewer defines for a shader that it draws on its flat canvas.
#include "../shadertoy/uniforms.glsl"

#define GLSLVIEWER 352
#define PLATFORM_LINUX 1
#define MODEL_VERTEX_TEXCOORD v_texcoord
