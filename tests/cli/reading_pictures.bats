#!/usr/bin/env bats
# Pictures as cameras and other programs save them. ImageMagick makes them, and says what they should show.

load helpers

# photo [OPTION]... FILE: 48x32, and unlike itself under every turn and mirroring.
photo() {
    convert -size 48x32 xc: -sparse-color bilinear '0,0 red 47,0 lime 0,31 blue 47,31 white' -depth 8 "$@"
}

# shows FILE PNG: as a texture, the file is exactly that picture.
shows() {
    shader show.glsl 'colour = texture(iChannel0, pixel / iResolution.xy);'
    canyon-render show.glsl --channel "0=$1" --size "$(pixel "$2")" -o shown.png
    same "$1 $(pixel shown.png "$2")" "$1 999.00 0 0.0000"
}

# reads_as FILE OTHER: the two hold the same pixels.
reads_as() {
    same "$1 $(pixel "$1" "$2")" "$1 999.00 0 0.0000"
}

# splice FILE OFFSET: the file, with standard input put in at that offset.
splice() {
    head -c "$2" "$1"
    cat
    tail -c "+$(($2 + 1))" "$1"
}

# markers CODE JPEG: the offsets of those markers, one to a line.
markers() {
    LC_ALL=C grep -obUaP "\\xff\\x$1" "$2" | cut -d : -f 1
}

# exif ORIENTATION: 26 bytes.
exif() {
    printf 'MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0%b\0\0\0\0\0\0' "\\x0$1"
}

# with_exif ORIENTATION JPEG: behind another segment of the same kind, as XMP may be.
with_exif() {
    { printf '\377\341\0\5xmp\377\341\0\42Exif\0\0' && exif "$1"; } | splice "$2" 2
}

# exif_chunk ORIENTATION: for a PNG. gzip's trailer has the same checksum, backwards.
exif_chunk() {
    { printf eXIf && exif "$1"; } >chunk
    printf '\0\0\0\32'
    cat chunk
    printf %b "$(gzip <chunk | tail -c 8 | od -An -tx1 | awk '{ print "\\x" $4 "\\x" $3 "\\x" $2 "\\x" $1 }')"
}

@test "a JPEG or a PNG is turned upright, from each of Exif's orientations" {
    photo stored.jpg
    convert stored.jpg -strip png24:stored.png
    for orientation in 1 2 3 4 5 6 7 8; do
        with_exif $orientation stored.jpg >$orientation.jpg
        exif_chunk $orientation | splice stored.png 33 >$orientation.png
        convert $orientation.jpg -auto-orient -strip png24:upright.png
        reads_as $orientation.jpg upright.png
        reads_as $orientation.png upright.png
    done
    same "$(pixel upright.png)" 32x48
    shows 8.jpg upright.png
}

@test "an orientation that browsers pass over is passed over: out of range, or after a PNG's pixels" {
    photo stored.jpg
    with_exif 9 stored.jpg >a.jpg
    reads_as a.jpg stored.jpg
    photo -strip png24:stored.png
    exif_chunk 6 | splice stored.png $(($(stat -c %s stored.png) - 12)) >a.png
    reads_as a.png stored.png
}

@test "a JPEG is read at any subsampling, progressive, grey or CMYK" {
    for form in "-sampling-factor "{3x1,4x2,1x4,2x2,2x2\,2x1\,1x1} "-interlace Plane" "-colorspace Gray"; do
        # shellcheck disable=SC2086 # two words
        photo $form a.jpg
        convert a.jpg png24:want.png
        reads_as a.jpg want.png
    done
    photo -colorspace CMYK a.jpg
    convert a.jpg -colorspace sRGB png24:want.png
    holds "$(pixel a.jpg want.png | cut -d ' ' -f 2) <= 1"
}

@test "an untidy JPEG whose pixels are all there is read" {
    for interlace in None Plane; do
        photo -interlace $interlace tidy.jpg
        printf stray | splice tidy.jpg 20 >stray-bytes.jpg
        head -c -2 tidy.jpg >no-end.jpg
        cat tidy.jpg tidy.jpg >trailer.jpg
        { head -c 11 tidy.jpg && printf '\3' && tail -c +13 tidy.jpg; } >jfif-3.jpg
        for file in stray-bytes no-end trailer jfif-3; do reads_as $file.jpg tidy.jpg; done
    done
}

@test "a JPEG that has lost pixels is refused" {
    photo whole.jpg
    head -c -40 whole.jpg >cut.jpg
    refuses 2 "cut.jpg: damaged JPEG" --diff whole.jpg cut.jpg
    photo -interlace Plane whole.jpg
    head -c "$(markers da whole.jpg | tail -1)" whole.jpg >cut.jpg
    refuses 2 "cut.jpg: damaged JPEG (Premature end" --diff whole.jpg cut.jpg
}

@test "a JPEG of more scans than any real one is refused" {
    photo -interlace Plane a.jpg
    first_scan=$(markers da a.jpg | head -1)
    next_table=$(markers c4 a.jpg | awk "\$1 > $first_scan" | head -1)
    head -c "$next_table" a.jpg | tail -c "+$((first_scan + 1))" >scan
    yes scan | head -100 | xargs cat | splice a.jpg "$next_table" >b.jpg
    refuses 2 "over the limit of 100 scans" --diff a.jpg b.jpg
}

@test "a Git LFS pointer is named as one: as a texture, in --diff and as a golden" {
    shader a.glsl 'colour = vec4(1);'
    canyon-render --check golden --add a -- a.glsl --size 4x4
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 99\n' 0 >golden/a.png
    shader b.glsl 'colour = texture(iChannel0, pixel);'
    refuses 2 "golden/a.png: a Git LFS pointer" b.glsl --channel 0=golden/a.png -o never.png
    refuses 2 "golden/a.png: a Git LFS pointer" --diff golden/a.png golden/a.png
    run canyon-render --check golden
    contains "$output" "a Git LFS pointer"
    ((status != 0))
}
