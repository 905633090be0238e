import { SystemError } from '../system-error.ts';

// From winerror.h.
const ERRORS: Record<string, number[]> = {
  ENOENT: [2, 3, 123, 161, 303],
  EACCES: [5, 65, 1314, 1326, 1920],
  ENOTDIR: [267],
  ELOOP: [1921],
  EEXIST: [80, 183],
  EXDEV: [17],
  ENOTEMPTY: [145],
  EBUSY: [32, 33],
  ENOSPC: [39, 112],
  EROFS: [19],
  ENAMETOOLONG: [206],
  EINVAL: [1, 50, 87, 124],
  ENODEV: [15, 21, 55, 433, 1005, 1006, 1167],
  EHOSTUNREACH: [51, 53, 59, 64, 67, 1222, 1231, 1232],
  ETIMEDOUT: [121],
  EIO: [23, 483, 1117, 1392, 1393],
  // ERROR_CLOUD_FILE_*, ProjFS without its provider, and ERROR_FILE_OFFLINE.
  EPLACEHOLDER: [
    358, 362, 363, 364, 365, 366, 369, 374, 375, 377, 378, 379, 380, 381, 382, 383, 386, 387, 388, 389, 390, 391, 392,
    393, 394, 395, 396, 397, 398, 404, 426, 434, 475, 4350,
  ],
};

export function windowsError(number: number): SystemError {
  return new SystemError(Object.keys(ERRORS).find((code) => ERRORS[code]?.includes(number)) ?? `WIN32_${number}`);
}
