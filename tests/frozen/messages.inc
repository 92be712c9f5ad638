// Each message of the protocol as it was released: its header, its payload and what they mean.
// The C++ may follow a change of names, but the bytes never change. See docs/compatibility.md.

std::vector<Sample<Request>> released_requests() {
  const Launch launch{.hash = "k", .grid = {1, 2, 3}, .arguments = {4, UINT64_MAX}};
  return {
      {R"({"type":"hello","version":1})", "", Hello{}},
      {R"({"architecture":90,"type":"compile","version":1})", "module",
       Compile{.architecture = 90, .ttir = "module"}},
      {R"({"architecture":80,"by_triton":true,"type":"compile","version":1})", "module",
       Compile{.architecture = 80, .ttir = "module", .by_triton = true}},
      {R"({"architecture":80,"timed":true,"type":"compile","version":1})", "module",
       Compile{.architecture = 80, .ttir = "module", .timed = true}},
      {R"({"hash":"k","type":"load","version":1})", "module", Load{.hash = "k", .ttir = "module"}},
      {R"({"by_triton":true,"hash":"k","type":"load","version":1})", "module",
       Load{.hash = "k", .ttir = "module", .by_triton = true}},
      {R"({"address":1649267441664,"size":8,"type":"allocate","version":1})", "",
       Allocate{.address = 1649267441664, .size = 8}},
      {R"({"address":1649267441664,"type":"free","version":1})", "",
       Free{.address = 1649267441664}},
      {R"({"address":1649267441664,"offset":2,"type":"write","version":1})", "\xff\x01",
       Write{.address = 1649267441664, .offset = 2, .bytes = "\xff\x01"}},
      {R"({"address":1649267441664,"offset":2,"size":4,"type":"read","version":1})", "",
       Read{.address = 1649267441664, .offset = 2, .size = 4}},
      {R"({"arguments":[4,18446744073709551615],"grid":[1,2,3],"hash":"k","type":"launch",)"
       R"("version":1})",
       "", launch},
      {R"({"flush_l2":false,"launches":[{"arguments":[4,18446744073709551615],"grid":[1,2,3],)"
       R"("hash":"k"}],"most_repeats":7,"repeat_ms":20.0,"type":"time","version":1,)"
       R"("warmup_ms":0.5})",
       "",
       Time{.launches = {launch},
            .warmup_ms = 0.5,
            .repeat_ms = 20,
            .most_repeats = 7,
            .flush_l2 = false}},
      {R"({"type":"stop","version":1})", "", Stop{}},
      {R"({"type":"find_triton","version":1})", "", FindTriton{}},
  };
}

std::vector<Sample<Reply>> released_replies() {
  const DeviceProfile device{.name = "GPU",
                             .major = 8,
                             .minor = 6,
                             .multiprocessor_count = 84,
                             .warp_size = 32,
                             .max_threads_per_block = 1024,
                             .max_threads_per_multiprocessor = 1536,
                             .registers_per_multiprocessor = 65536,
                             .max_shared_memory_per_block = 101376,
                             .shared_memory_per_multiprocessor = 102400,
                             .l2_cache_size = 6291456,
                             .total_memory = 51539607552,
                             .clock_khz = 1800000,
                             .memory_clock_khz = 8001000,
                             .memory_bus_bits = 384,
                             .max_grid = {2147483647, 65535, 65534}};
  const LogSite print{.kind = LogSite::Kind::Print,
                      .text = "x",
                      .hex = true,
                      .shape = {2, 4},
                      .types = {ScalarType::F32, ScalarType::BF16, ScalarType::U64},
                      .path = {{.file = "a.py", .line = 3, .column = 5}}};
  return {
      {R"({"device":{"clock_khz":1800000,"l2_cache_size":6291456,"major":8,)"
       R"("max_grid":[2147483647,65535,65534],"max_shared_memory_per_block":101376,)"
       R"("max_threads_per_block":1024,"max_threads_per_multiprocessor":1536,)"
       R"("memory_bus_bits":384,"memory_clock_khz":8001000,"minor":6,"multiprocessor_count":84,)"
       R"("name":"GPU","registers_per_multiprocessor":65536,)"
       R"("shared_memory_per_multiprocessor":102400,"total_memory":51539607552,"warp_size":32},)"
       R"("emulated":true,"missing":"","type":"welcome","version":1})",
       "", Welcome{.device = device, .emulated = true}},
      {R"({"device":null,"emulated":false,"missing":"no driver","type":"welcome","version":1})", "",
       Welcome{.missing = "no driver"}},
      {R"({"type":"compiled","version":1})", "ptx", Compiled{.ptx = "ptx"}},
      {R"({"milliseconds":1.5,"type":"compiled","version":1})", "ptx",
       Compiled{.ptx = "ptx", .milliseconds = 1.5}},
      {R"({"log_sites":[{"hex":true,"kind":"print","path":[{"column":5,"file":"a.py","line":3}],)"
       R"("shape":[2,4],"text":"x","types":["float32","bfloat16","uint64"]},{"hex":false,)"
       R"("kind":"assert","path":[],"shape":[],"text":"y","types":[]}],"parameters":[{"bytes":8,)"
       R"("is_pointer":true,"may_read":false,"may_write":true},{"bytes":4,"is_pointer":false,)"
       R"("may_read":false,"may_write":false}],"registers":32,"shared_bytes":1024,)"
       R"("spill_bytes":16,"translates_addresses":true,"type":"loaded","version":1})",
       "ptx",
       Loaded{.ptx = "ptx",
              .registers = 32,
              .spill_bytes = 16,
              .shared_bytes = 1024,
              .parameters = {{.bytes = 8, .is_pointer = true, .may_write = true}, {.bytes = 4}},
              .log_sites = {print, {.kind = LogSite::Kind::Assert, .text = "y"}},
              .translates_addresses = true}},
      {R"({"type":"data","version":1})", "\xff\x01", Data{.bytes = "\xff\x01"}},
      {R"({"log_overflowed":true,"type":"launched","version":1})", "log",
       Launched{.log = "log", .log_overflowed = true}},
      {R"({"milliseconds":[0.25,3.0],"type":"timed","version":1})", "",
       Timed{.milliseconds = {0.25, 3}}},
      {R"({"help":"h","kind":"OutOfResources","message":"m","notes":["n"],"runner_lost":false,)"
       R"("shortage":{"limit":1,"required":2,"resource":"threads"},"type":"failure","version":1})",
       "",
       Failure{.kind = "OutOfResources",
               .message = "m",
               .help = "h",
               .notes = {"n"},
               .shortage = Shortage{.resource = "threads", .required = 2, .limit = 1}}},
      {R"({"help":"","kind":"RuntimeError","message":"m","notes":[],"runner_lost":true,)"
       R"("shortage":null,"type":"failure","version":1})",
       "", Failure{.kind = "RuntimeError", .message = "m", .runner_lost = true}},
      {R"({"release":"3.6.0","type":"triton_found","version":1,"warning":"w"})", "",
       TritonFound{.release = "3.6.0", .warning = "w"}},
  };
}
