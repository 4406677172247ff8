// What an ISF host declares, besides the file's own inputs and buffers, and PASSINDEX.
uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform int FRAMEINDEX;
uniform vec4 DATE;
in vec2 isf_FragNormCoord;

#define vv_FragNormCoord isf_FragNormCoord
#define IMG_SIZE(image) vec2(textureSize(image, 0))
#define IMG_NORM_PIXEL(image, place) texture2D(image, place)
#define IMG_PIXEL(image, pixel) texture2D(image, (pixel) / IMG_SIZE(image))
#define IMG_THIS_NORM_PIXEL(image) texture2D(image, isf_FragNormCoord)
#define IMG_THIS_PIXEL(image) texture2D(image, isf_FragNormCoord)
