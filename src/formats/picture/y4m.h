// Video as YUV4MPEG2: a line of header, then each frame's planes of luma and chroma.
//
// The format cannot name its matrix, so this uses the one that ffmpeg assumes: BT.601, in the limited range.
#pragma once

#include "image/image.h"

enum { Y4M_HEADER_SIZE = 128 };

// Chroma is halved both ways, as players like it, unless a side is odd, which H.264 could then not hold.
static inline int y4m_chroma_step(int width, int height) { return width % 2 || height % 2 ? 1 : 2; }

// Returns the length.
size_t y4m_header(int width, int height, double fps, char header[Y4M_HEADER_SIZE]);
size_t y4m_frame_size(const Image *image);
// What is transparent shows black.
void y4m_frame(const Image *image, uint8_t *bytes);
