export type CloudState =
  'NOT_CLOUD' | 'CLOUD_ONLY' | 'DOWNLOADED' | 'SYNCED_LOCAL' | 'PINNED_LOCAL' | 'ERROR_OR_CONFLICT' | 'CLOUD_UNKNOWN';

export type Provider = 'icloud' | 'onedrive' | 'dropbox' | 'google-drive' | 'nextcloud' | 'box' | 'rclone' | 'other';

/** Why content has no digest: it is not on this disk (`DEFERRED`), or it cannot be reached at all (`UNAVAILABLE`). */
export type HashStatus = 'DEFERRED' | 'UNAVAILABLE';
