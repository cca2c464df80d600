/* What a plug-in exports: the C interface of the Grid-based Path Planning Competition's dynamic
 * track, and two optional functions of navbench's own. docs/own-algorithms.md shows how to use it.
 *
 * A plug-in links to nothing of navbench's, and an entry that has its own declarations of these
 * names does not need this file. */
#ifndef NAVBENCH_PLUGIN_H
#define NAVBENCH_PLUGIN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NAVBENCH_EXPORT __attribute__((visibility("default")))

struct gppc_point {
  uint16_t x;
  uint16_t y;
};

/* Cell i = y * width + x is bit i % 8 of byte i / 8, and is free if that is set. */
struct gppc_patch {
  const uint8_t* bitarray;
  uint16_t width;
  uint16_t height;
  struct gppc_point pos;
};

/* From start to goal, in straight or diagonal stretches. With no points it says that there is no
 * path. The plug-in keeps the points until its next call. If `incomplete`, it is asked the same
 * again, and gives the points that follow, or none to take them all back. */
struct gppc_path {
  const struct gppc_point* path;
  uint32_t length;
  uint8_t incomplete;
};

NAVBENCH_EXPORT const char* gppc_get_name(void);

/* Runs in a process of its own, and may write `file` for gppc_search_init to read. */
NAVBENCH_EXPORT void gppc_preprocess_init_map(struct gppc_patch map, const char* file);

/* Returns the `data` of later calls. The map's bits last until gppc_free_data. */
NAVBENCH_EXPORT void* gppc_search_init(struct gppc_patch map, const char* file);

/* Tells of patches that have been written into those bits. They too last until gppc_free_data. */
NAVBENCH_EXPORT void gppc_map_change(void* data, const struct gppc_patch* changes, uint32_t count);

NAVBENCH_EXPORT struct gppc_path gppc_get_path(void* data, struct gppc_point start,
                                               struct gppc_point goal);

NAVBENCH_EXPORT void gppc_free_data(void* data);

/* Optional: the counters of the last query. */
NAVBENCH_EXPORT void navbench_get_counters(void* data, uint64_t* expanded, uint64_t* generated);

/* Here cell x, y is the square from x, y to x + 1, y + 1, as in the competition. */
struct navbench_real_point {
  double x;
  double y;
};

/* As gppc_path, but its segments may have any direction. */
struct navbench_any_angle_path {
  const struct navbench_real_point* path;
  uint32_t length;
  uint8_t incomplete;
};

/* Optional: answers under --endpoints corners, from the top left corner of one cell to that of
 * another. A plug-in that has it may leave out gppc_get_path. */
NAVBENCH_EXPORT struct navbench_any_angle_path navbench_get_any_angle_path(void* data,
                                                                           struct gppc_point start,
                                                                           struct gppc_point goal);

#ifdef __cplusplus
}
#endif

#endif
