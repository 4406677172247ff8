#include "camera.glsl"

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexFinish; // the material, and how near an engine's core it is

out vec3 onShip;
out float heat;
flat out int material;

void main() {
    onShip = vertexPosition;
    material = int(vertexFinish.x);
    heat = vertexFinish.y;
    gl_Position = project(shipPosition + shipAxes * vertexPosition);
}
