# ctest reads this file, so every test and every program that it starts verifies the IR after each pass.
set(ENV{OCL2SPV_VERIFY_EACH} 1)
# No test is to touch the user's cache.
set(ENV{OCL2SPV_LAYER_CACHE} 0)
