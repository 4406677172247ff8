#version 450
// One triangle that covers the whole target.
out gl_PerVertex { vec4 gl_Position; };

void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
