// stb_image and its writer (Debian: libstb-dev): a picture goes through PNG and JPEG and back.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_SIMD
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

static unsigned char picture[32 * 32 * 3], file[1 << 16];
static int length;
static void append(void *context, void *data, int size) { memcpy(file + length, data, size), length += size; }

static void report(int tolerance) {
  int width, height, depth, close = 0;
  unsigned char *again = stbi_load_from_memory(file, length, &width, &height, &depth, 3);
  for (int i = 0; i < sizeof picture; i++) close += abs(again[i] - picture[i]) <= tolerance;
  printf("%d %d %d %d\n", width, height, depth, close);
  length = 0;
}

int main(void) {
  for (int i = 0; i < sizeof picture; i++) picture[i] = i / 3 % 32 * 3 + i / 96 * 4 + i % 3 * 10;
  stbi_write_png_to_func(append, 0, 32, 32, 3, picture, 0);
  report(0);
  stbi_write_jpg_to_func(append, 0, 32, 32, 3, picture, 95);
  report(12);
}
