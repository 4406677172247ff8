// Stretches the terrain's colour to the frame's size. Its depth stays as it is: see occlusion.glsl.
uniform sampler2D terrain;
uniform vec2 size;
out vec4 result;

void main() { result = vec4(textureLod(terrain, gl_FragCoord.xy / size, 0.0).rgb, 1.0); }
