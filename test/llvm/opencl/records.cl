#include "device.h"

typedef struct { char tag; short count; float weight; long total; int history[5]; } Record;
typedef union { float number; uint bits; uchar bytes[4]; } Word;
typedef struct __attribute__((packed)) { char a; int b; short c; } Packed;

constant int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
constant Record defaults[2] = {{1, 2, 0.5f, -7, {1, 2, 3, 4, 5}}, {9, -8, 1.5f, 1L << 40, {5, 4}}};
constant char greeting[] = "hello, world";

__attribute__((noinline)) Record bump(Record record, int by) {
  record.count += by;
  record.total *= by;
  record.history[by & 3] = record.tag;
  return record;
}

static void swap(private int *a, private int *b) { int t = *a; *a = *b; *b = t; }

kernel void update(global Record *out, global const int *in) {
  size_t id = get_global_id(0);
  Record record = bump(defaults[in[id] & 1], in[id + 1]);
  out[id].tag = record.tag + greeting[id % 12];
  out[id].count = record.count;
  out[id].weight = record.weight;
  out[id].total = record.total;
  for (int i = 0; i < 5; i++) out[id].history[i] = record.history[i] * primes[(id + i) % 8];
}

kernel void sort(global int *out, global const int *in) {
  size_t id = get_global_id(0);
  int values[12] = {0};
  for (int i = 0; i < 10; i++) values[i] = in[id + i];
  for (int i = 1; i < 12; i++)
    for (int j = i; j > 0 && values[j - 1] > values[j]; j--) swap(&values[j - 1], &values[j]);
  out[id] = values[id % 12];
}

kernel void bytes(global Packed *out, global const float *in) {
  size_t id = get_global_id(0);
  Word word = {in[id]};
  char lookup[] = {3, 1, 4, 1, 5, 9, 2, 6, 5};
  Packed packed = {word.bytes[id & 3], word.bits >> 7, lookup[word.bits % 9]};
  out[id] = packed;
}

kernel void copy(global Record *out, global const Record *in) { out[get_global_id(0)] = in[get_global_id(0) ^ 1]; }
