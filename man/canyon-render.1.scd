canyon-render(1)

# NAME

canyon-render - render ray-marched scenes and shaders, with no display or GPU

# SYNOPSIS

*canyon-render* [_SCENE_] [_OPTION_]... *-o* _FILE_++
*canyon-render --check* [_DIR_] [*--update*] [*--report* _DIR_]++
*canyon-render --check* _DIR_ *--add* _NAME_ *--* [_SCENE_] [_OPTION_]...++
*canyon-render --diff* _A.png_ _B.png_ [*-o* _HEATMAP.png_]++
*canyon-render --join* _PART_... *-o* _FILE_++
*canyon-render --list* [_SCENE_]

# DESCRIPTION

Draws any instant of _SCENE_ on a GPU, or on the CPU with its own engine, and
writes pictures or video. A frame depends only on the scene, the options, its
time and the device.

_SCENE_ is *canyon* (the default), *cathedral*, *primer*, or a file: a Shadertoy
shader or export, a WebGL or desktop fragment shader, an ISF file, or a shader for
glslViewer, GLSL Sandbox, Bonzomatic, VS Code, p5.js or Processing. Write
*./canyon* for a file with a built-in scene's name.

The extension of _FILE_ chooses the format. A name like *f\_%04d.png* or
*f\_####.png* makes a sequence, numbered from time 0. A file gets its name only
when it is whole, so a failure leaves an older one untouched.

The order of options never matters. Progress and messages go to standard error.

# OPTIONS

@OPTIONS@

# VALUES

_TIME_
	Seconds (*11.5*, *11.5s*, *23/2*), a clock (*0:11.5*), frames (*345f*) or beats
	at 125 a minute (*24b*). It may be negative. A range holds the frames n with
	*--from* <= n / *--fps* < *--to*.

_RATE_
	A number or a fraction. *23.976*, *29.97* and *59.94* mean *24000/1001* and its
	like.

_VALUE_
	A number, *true* or *false*, or for a vector, numbers with commas between them.
	*--set* _NAME_@_TIME_=_VALUE_, repeated, animates a parameter that is not a
	const. It holds before the first key and after the last, and moves in a straight
	line between. A value that ends in *:smooth* rounds off the corner at its key.

_N_=_FILE_
	_N_ is a channel from 0 to 15, or a sampler's name.
	Sampler words may follow the file, after commas: *nearest*, *linear*, *mipmap*,
	*clamp*, *repeat*, *flip*, *noflip*, and *cube* for the first of six faces.

_RULE_
	*default*, *strict*, *exact*, or limits such as *psnr=40,max=8*. *default,off=1%*
	amends the default. The limits are *off*, *blot*, *streak*, *speck*, *noise*, *drift*,
	*psnr* and *max*; golden.md defines them.

*--check* draws each golden on the engine that made it, and new ones on the
native device, unless told otherwise. *--shutter* brings 16
samples unless told otherwise, or given with *--settle*. Without *--timeout*, a frame may take five minutes,
or one for each million samples if that is more.

# SCENES

Each parameter is shown with its default and its range.

@SCENES@

# LIMITS

Input past a limit is refused at once, with exit status 2.

[[ a side of a picture, written or read
:[ 16384 pixels
|  a picture's area
:  what memory and a texture of 1 GiB can hold; the refusal names a size that fits
|  samples
:  4096
|  times
:  a million seconds either side of 0
|  rates
:  1/1000 to 1000 frames a second
|  a shader with its includes
:  4 MiB, and 32 includes deep
|  a Shadertoy export
:  32 MiB, and 2048 levels deep
|  parameters, presets or views
:  1024 of each
|  a JPEG
:  100 scans
|  a volume
:  2048 texels a side, and 134217728 in all
|  a Sound pass
:  180 seconds, after which it is silent
|  a golden manifest
:  4 MiB

# EXIT STATUS

[[ 0
:[ success
|  1
:  pictures differ, or a golden is missing
|  2
:  bad usage or input
|  3
:  the device or the disk failed, or a frame ran out of time
|  128+n
:  stopped by signal n

# ENVIRONMENT

*XDG_CACHE_HOME*
	The native device keeps compiled shaders in _canyon-render_ below this folder.
	Keeping it between CI runs saves compiling.

*XDG_DATA_HOME*
	Files that a shader names are also looked for in _canyon-render/media_ below
	this folder.

*CANYON_RENDER_CPU*
	The best instruction set for the native device to use: *avx512*, *avx2*, *sse4*
	or *sse2*. It changes no pixel.

*LP_NUM_THREADS*
	How many threads the software device draws with. It changes no pixel.

*MESA_SHADER_CACHE_DIR*
	Where Mesa keeps compiled shaders.

# EXAMPLES

```
canyon-render --t 11.5 -o f.png
canyon-render --preset film --resume -o flight.mp4
canyon-render my.glsl --channel 0=wood.jpg --set speed=2 --to 5 -o my.gif
canyon-render export.json --stand-ins --audio song.flac -o music.mp4
canyon-render --check golden --add waves -- waves.glsl --t 2 --size 320x180
canyon-render --check golden --report report
```

# SEE ALSO

*canyon-render-slurm*(1). The pages shaders.md, media.md, directing.md, golden.md, devices.md,
quality.md, output.md and long-jobs.md are in _share/doc/canyon-render/docs_, and the example shaders in
_share/canyon-render/shaders_.
