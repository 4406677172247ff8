// A folder that one process at a time may use, even when processes on several machines share it over NFS.
#pragma once

typedef struct FolderLock FolderLock;

// Creates the folder if need be. Fails, with `busy` as the reason, if another process holds it.
FolderLock *folder_lock_take(const char *folder, const char *busy);

// Also removes the folder if it is empty.
void folder_lock_release(FolderLock *lock);
