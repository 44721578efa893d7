// The OpenGL objects behind llvmpipe.h, each made when it is first asked for.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include "render/scene.h"

typedef enum { USES_TEXTURE = 1, USES_SHADOW = 2, USES_LIGHT = 4, USES_GLOSS = 8, USES_COLOR = 16 } Features;

bool gl_start(Error *error);
GLuint gl_use_program(unsigned features);
void gl_draw_mesh(const Mesh *mesh);
void gl_bind_texture(const Image *image, Wrap wrap);
// Each of these makes a framebuffer the one that is drawn to.
void gl_bind_picture(int width, int height, int samples);
void gl_bind_shadow_map(int side);
// Resolves the picture's samples.
void gl_read_picture(Image *image);
