// Two hosts on one machine: network namespaces, joined by a link that the test takes down.
#include <unistd.h>

#include "job.hpp"

namespace {

class TwoHosts : public Disturbed {
 public:
  const std::string a = "gridcheck" + std::to_string(getpid()) + "a";
  const std::string b = "gridcheck" + std::to_string(getpid()) + "b";

  TwoHosts() = default;
  TwoHosts(const TwoHosts&) = delete;
  TwoHosts& operator=(const TwoHosts&) = delete;
  ~TwoHosts() { ip("netns delete " + a), ip("netns delete " + b); }

  static bool ip(const std::string& arguments) {
    return std::system(("ip " + arguments + " 2>/dev/null").c_str()) == 0;
  }

  bool connect() const {
    const auto set_up = [](const std::string& host, const std::string& address) {
      return ip("-n " + host + " address add " + address + "/24 dev wire") &&
             ip("-n " + host + " link set lo up") && ip("-n " + host + " link set wire up");
    };
    return ip("netns add " + a) && ip("netns add " + b) &&
           ip("link add wire netns " + a + " type veth peer name wire netns " + b) &&
           set_up(a, "192.0.2.1") && set_up(b, "192.0.2.2");
  }

  bool is_up(const std::string& host) const {
    return shell("ip -n " + host + " link show wire").out.find("state UP") != std::string::npos;
  }

  long sent_by_b() const {
    const std::string command =
        "ip netns exec " + b + " cat /sys/class/net/wire/statistics/tx_bytes";
    return std::atol(shell(command).out.c_str());
  }
};

}  // namespace

TEST_CASE_METHOD(TwoHosts, "a link between two hosts goes down and comes back", "[.][network]") {
  if (run("info").out.find("MPI: MPICH") == std::string::npos || !connect()) {
    WARN("SKIPPED: this needs MPICH, ip, and the right to make network namespaces");
    return;
  }
  REQUIRE(eventually([&] { return is_up(a) && is_up(b); }));
  const std::string arguments = "check --each --json boards --checkpoint saved -o result";
  const std::string expected = run("check --each --json boards").out;
  const auto rank_on = [&](const std::string& host) {
    return "-n 1 ip netns exec " + host + " sh rank " + arguments;
  };
  auto job = std::async(std::launch::async, [&] {
    return shell(
        "MPIR_CVAR_NOLOCAL=1 UCX_TLS=tcp,self UCX_NET_DEVICES=wire READ_DELAY=40000 timeout 100 "
        "'" GRIDCHECK_MPIEXEC "' " +
        rank_on(a) + " : " + rank_on(b));
  });
  REQUIRE(eventually([&] { return saved_bytes() > expected.size() / 100; }));
  REQUIRE(ip("-n " + b + " link set wire down"));
  CHECK(!exists("result"));
  CHECK(eventually([&] { return exists("result"); }));
  REQUIRE(ip("-n " + b + " link set wire up"));
  const Outcome outcome = job.get();
  CAPTURE(outcome.out, outcome.err);
  CHECK((outcome.status == 1 && read("result") == expected));
  CHECK(sent_by_b() > 10'000);
}
