// Everything flat, in one pass: each pixel's ray meets the sky or the ground. Lengths are metres.
#ifdef GL_ES
precision highp float;
#endif

uniform vec2 vanishing;   // in pixels
uniform float focal;      // in pixels
uniform float eye;        // above the road
uniform float lane;       // its width
uniform vec2 place;       // across and along the road
uniform float heading;

const vec3 HAZE = vec3(0.82, 0.89, 0.94);

// How much of a pixel, `blur` wide, a band covers whose middle is `off` away.
float band(float off, float width, float blur) {
    return max(min(off + blur / 2.0, width / 2.0) - max(off - blur / 2.0, -width / 2.0), 0.0) / blur;
}

// The same for stripes that fill `share` of each `period`.
float stripes(float at, float period, float share, float blur) {
    vec2 ends = vec2(at - blur / 2.0, at + blur / 2.0) / period;
    vec2 filled = floor(ends) * share + min(fract(ends), share);
    return (filled.y - filled.x) * period / blur;
}

vec3 sky(vec2 pixel) {
    float bearing = pixel.x / focal + heading;
    float height = pixel.y / focal;
    vec3 colour = mix(HAZE, vec3(0.33, 0.58, 0.88), min(sqrt(height * 2.6), 1.0));
    float far = 0.038 + 0.017 * sin(bearing * 5.0 + 4.0) + 0.007 * sin(bearing * 17.0);
    float near = 0.014 + 0.009 * sin(bearing * 9.0 - 1.4) + 0.002 * sin(bearing * 37.0);
    colour = mix(colour, vec3(0.62, 0.73, 0.83), clamp((far - height) * focal, 0.0, 1.0));
    return mix(colour, vec3(0.57, 0.70, 0.68), clamp((near - height) * focal, 0.0, 1.0));
}

vec3 ground(vec2 pixel) {
    float drop = max(-pixel.y, 0.5);
    vec2 ray = vec2(pixel.x, focal) * eye / drop;
    float x = place.x + ray.x * cos(heading) + ray.y * sin(heading);
    float y = place.y + ray.y * cos(heading) - ray.x * sin(heading);
    float across = ray.y / focal + abs(x - place.x) / drop;
    float along = ray.y / drop + 0.01;
    float side = abs(x);

    vec3 colour = mix(vec3(0.36, 0.56, 0.27), vec3(0.40, 0.60, 0.29), stripes(y, 24.0, 0.5, along));
    colour = mix(colour, vec3(0.60, 0.57, 0.48), band(x, 3.0 * lane + 2.6, across));
    float worn = 0.012 * cos(x / lane * 12.566);
    colour = mix(colour, vec3(0.27, 0.28, 0.31) + worn, band(x, 3.0 * lane + 1.6, across));
    float paint = band(side - 1.5 * lane, 0.25, across)
        + band(side - 0.5 * lane, 0.15, across) * stripes(y, 12.0, 0.375, along);
    colour = mix(colour, vec3(0.95), paint);
    return mix(vec3(0.66, 0.76, 0.76), colour, exp(-ray.y / 420.0));
}

void main() {
    vec2 pixel = gl_FragCoord.xy - vanishing;
    vec3 colour = pixel.y > 0.0 ? sky(pixel) : ground(pixel);
    vec2 share = gl_FragCoord.xy / vanishing;
    float bonnet = (0.2 - 0.11 * (share.x - 1.0) * (share.x - 1.0) - share.y) * vanishing.y;
    vec3 metal = mix(vec3(0.16, 0.22, 0.32), vec3(0.04, 0.055, 0.075), clamp(bonnet / 14.0, 0.0, 1.0));
    gl_FragColor = vec4(mix(colour, metal, clamp(bonnet, 0.0, 1.0)), 1.0);
}
