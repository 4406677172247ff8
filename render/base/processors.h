#pragma once

// How many cores this process can keep busy: those that it may run on, or its control group's CPU quota,
// rounded up, if that is less. At least 1. It reads several files, so keep the answer.
int processor_count(void);
