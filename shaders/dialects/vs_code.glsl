// What the Shader Toy extension for VS Code declares.
#include "../shadertoy/uniforms.glsl"

#define SHADER_TOY
const vec4 iMouseButton = vec4(0);
uniform mat4 iViewMatrix;
