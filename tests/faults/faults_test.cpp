// After any of these faults, the output is that of an undisturbed run, byte for byte.
#include <random>

#include "job.hpp"

namespace {

const std::string each = "check --each --json boards ";
const std::string saving = "--checkpoint saved ";

}  // namespace

TEST_CASE_METHOD(Disturbed, "reads that fail on a thread, on a rank, or as rank 0 opens a file") {
  const std::string arguments = GENERATE(0, 1) == 0 ? each : "check --json boards boards";
  const std::string expected = run(arguments).out;
  const std::string commands[] = {
      "READ_FAILS=9:11 OMP_NUM_THREADS=2 " + on(1, arguments),
      "READ_FAILS=1:1 READ_RANK=1 " + on(3, arguments + " --schedule static"),
      "READ_FAILS=1:99 " + on(2, arguments + " --schedule shuffle --seed 5"),
      // In one piece, which rank 0 reads itself.
      "READ_FAILS=13:25 LD_PRELOAD='" FAULTY_READS "' ASAN_OPTIONS=verify_asan_link_order=0 " +
          program + arguments};
  for (const std::string& command : commands) {
    CAPTURE(command);
    const Outcome outcome = shell("rm -f failures; " + command);
    CHECK(outcome.err.empty());
    CHECK((outcome.out == expected));
    CHECK(!read("failures").empty());
  }
}

TEST_CASE_METHOD(Disturbed, "reads that keep failing end the run with their cause") {
  const Outcome outcome = start("READ_FAILS=12:1 " + on(2, each)).get();
  CHECK(outcome.status == 2);
  CHECK(outcome.err == "gridcheck: boards: cannot read: Input/output error\n");
  CHECK(!exists("result"));
}

TEST_CASE_METHOD(Disturbed, "kill -9 of any rank at any moment, and a restart on other ranks") {
  const char* const wanted = std::getenv("GRIDCHECK_TEST_KILLS");
  const int rounds = wanted != nullptr ? std::atoi(wanted) : 4;
  const std::string expected = run(each).out;
  const std::string schedules[] = {"--schedule dynamic", "--schedule static", "--schedule shuffle"};
  std::mt19937 random(7);
  const auto below = [&](int n) { return static_cast<int>(random() % n); };
  int killed = 0;
  int resumed = 0;
  for (int round = 0; round < rounds; ++round) {
    const int ranks = 1 + below(3);
    shell("rm -rf saved");
    auto job = start("READ_DELAY=20000 OMP_NUM_THREADS=1 " +
                     on(ranks, each + saving + schedules[below(3)]));
    if (round % 4 != 3) REQUIRE(eventually([&] { return saved_bytes() > 0; }));
    std::this_thread::sleep_for(std::chrono::microseconds(below(300'000)));
    signal(below(ranks), SIGKILL);
    job.get();
    killed += exists("result") ? 0 : 1;
    const Outcome outcome =
        shell(on(1 + (ranks + below(2)) % 3, each + saving + schedules[below(3)]));
    CAPTURE(round, outcome.err);
    REQUIRE((outcome.status == 1 && outcome.out == expected));
    resumed += taken_over(outcome) > 0 ? 1 : 0;
  }
  if (wanted != nullptr)
    WARN(rounds << " rounds, " << killed << " cut short, " << resumed << " resumed");
  CHECK((killed > 0 && resumed > 0));
}

TEST_CASE_METHOD(Disturbed, "a checkpoint that is deleted, cut or corrupted, also of passes") {
  REQUIRE(run("generate --box 30x30 --errors 3 -o boards.npy").status == 0);
  const std::string arguments = GENERATE(0, 1) == 0 ? each : "check --memory-limit 1M boards.npy ";
  const std::string expected = run(arguments).out;
  const auto resume = [&](int ranks) {
    const Outcome outcome = shell(on(ranks, arguments + saving));
    CHECK((outcome.out == expected));
    return taken_over(outcome);
  };
  CHECK(resume(2) == 0);
  const std::string whole = read("saved/gridcheck.checkpoint");
  const int tasks = resume(1);
  CHECK((tasks >= 10 && saved_bytes() == whole.size()));

  write("saved/gridcheck.checkpoint", whole.substr(0, whole.size() - 3));
  CHECK(resume(3) == tasks - 1);
  CHECK(resume(1) == tasks);
  std::string corrupt = whole;
  corrupt[20] ^= 1;
  corrupt[whole.size() - 1] ^= 1;
  write("saved/gridcheck.checkpoint", corrupt);
  CHECK(resume(2) == tasks - 2);

  shell("rm -r saved");
  auto job = start("READ_DELAY=" + std::string(arguments == each ? "5000 " : "20 ") +
                   on(2, arguments + saving));
  REQUIRE(eventually([&] { return saved_bytes() > 0; }));
  std::filesystem::remove_all(path("saved"));
  CHECK((job.get().status == 1 && read("result") == expected));
}

TEST_CASE_METHOD(Disturbed, "a checkpoint of another input, rules or options is refused") {
  REQUIRE(run("check --box 2x2 boards " + saving).status == 2);  // It has finished nothing.
  REQUIRE(run("check boards " + saving).status == 1);
  CHECK(taken_over(run("check --json --require-complete --schedule static boards " + saving)) == 1);
  const auto refusal = [&](const std::string& arguments) {
    const Outcome outcome = run("check " + saving + arguments);
    CHECK((outcome.status == 2 && outcome.out.empty()));
    return outcome.err;
  };
  for (const std::string other : {"--rules latin", "--each", "--blank .", "--box 3x3"})
    CHECK_THAT(refusal(other + " boards"), ContainsSubstring("rules or options"));
  CHECK_THAT(refusal("boards boards"), ContainsSubstring("another input"));
  CHECK_THAT(refusal("- <boards"), ContainsSubstring("not a pipe"));
  shell(
      "touch -r boards time; printf . | dd of=boards bs=1 seek=81 conv=notrunc; touch -r time "
      "boards");
  CHECK_THAT(refusal("boards"), ContainsSubstring("another input"));
}

TEST_CASE_METHOD(Disturbed, "SIGTERM or SIGINT to any rank saves and exits") {
  const auto [rank, number] = GENERATE(std::pair(0, SIGTERM), std::pair(2, SIGINT));
  const std::string expected = run(each).out;
  std::signal(SIGINT, SIG_DFL);
  auto job = start("READ_DELAY=50000 READ_RANK=0 " + on(3, each + saving + "--schedule static"));
  REQUIRE(eventually([&] { return saved_bytes() > expected.size() / 50; }));
  signal(rank, number);
  const Outcome stopped = job.get();
  CHECK(stopped.status == 3);
  CHECK_THAT(stopped.err, ContainsSubstring("stopped, and saved"));
  CHECK(shell("ls result*").status != 0);
  const Outcome outcome = shell(on(2, each + saving));
  CHECK((outcome.out == expected && taken_over(outcome) > 0));
}

TEST_CASE_METHOD(Disturbed, "a signal before the first task stops the run in the same way") {
  auto job = start("READ_DELAY=30000 sh rank " + each + saving);
  REQUIRE(eventually([&] { return is_writing(); }));
  signal(0, SIGTERM);
  CHECK(job.get().status == 3);
}

TEST_CASE_METHOD(Disturbed, "without a checkpoint, a signal leaves no temporary file") {
  auto job = start("READ_DELAY=50000 sh rank " + each);
  REQUIRE(eventually([&] { return is_writing(); }));
  signal(0, SIGTERM);
  job.get();
  CHECK(shell("ls result*").status != 0);
}

TEST_CASE_METHOD(Disturbed, "the others finish the work of a rank that is stopped") {
  const std::string schedule = GENERATE("--schedule dynamic", "--schedule static");
  const std::string expected = run(each).out;
  auto job = start("READ_DELAY=20000 " + on(3, each + saving + schedule));
  REQUIRE(eventually([&] { return saved_bytes() > 0; }));
  signal(1, SIGSTOP);
  CHECK(!exists("result"));
  CHECK(eventually([&] { return exists("result"); }));
  signal(1, SIGCONT);
  CHECK((job.get().status == 1 && read("result") == expected));
}

TEST_CASE_METHOD(Disturbed, "a count goes on after kill -9, on other ranks, and after damage") {
  write("sparse", "53..7....6..195....98....6.8...6...34..8.3..17...2" + repeat(".", 31) + "\n");
  const std::string count = "solve --count sparse ";
  const std::string expected = run(count).out;
  auto job = start("OMP_NUM_THREADS=1 " + on(2, count + saving + "--schedule shuffle"));
  REQUIRE(eventually([&] { return saved_bytes() > 10'000; }));  // The frontier.
  const std::size_t before = saved_bytes();
  REQUIRE(eventually([&] { return saved_bytes() > before + 1000; }));
  signal(1, SIGKILL);
  job.get();
  CHECK(!exists("result"));
  const Outcome resumed = shell(on(3, count + saving));
  CHECK((resumed.out == expected && taken_over(resumed) > 2));

  std::string damaged = read("saved/gridcheck.checkpoint");
  for (std::size_t at = 100; at < damaged.size(); at += 5000) damaged[at] ^= 1;
  write("saved/gridcheck.checkpoint", damaged);
  CHECK(run(count + saving).out == expected);
  CHECK_THAT(run(count + saving + "--limit 5").err, ContainsSubstring("rules or options"));
}
