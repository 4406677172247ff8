// The Image of a shader whose last pass draws into a buffer.
uniform sampler2D lastPass;
varying vec2 place;

void main() { gl_FragColor = texture2D(lastPass, place); }
