// Reading JPEG files, for textures.
#pragma once

#include "files/read.h"
#include "image/image.h"

bool jpeg_has_signature(Bytes bytes);
Image *jpeg_image(Bytes bytes, Error *error);
