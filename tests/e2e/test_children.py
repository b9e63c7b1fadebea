"""--children, and merging the ranks of a job."""

import os
import signal
import socket
import subprocess

import harm
import support
from harness import Case
from support import names, program, seen

WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-sys_ptrace"] * (os.geteuid() == 0)


def family(*flags):
    return program("family.c", "-O2", *flags)


class Swarm(Case):
    def test_no_child_runs_a_half_written_patch(self):
        """That needs a CPU for the child while another writes."""
        ours, its = (["taskset", "-c", str(pick(os.sched_getaffinity(0)))] for pick in (min, max))
        for words in ["swarm"], ["undumpable", "swarm"]:
            with self.subTest(words):
                command = self.command("run", "--children", "--no-locals", *its, family(), *words)
                self.assertEqual(self.tool(*ours, *WITHOUT_PRIVILEGE, *command).stdout, "done\n")


class Children(Case):
    can_share_cpus = True

    def test_no_call_is_missed_and_no_parent_notices(self):
        for command, calls in (
            ([family(), "fork"], 3),
            ([family(), "spawn"], 3),
            ([family("-m32"), "spawn"], 3),
            ([family(), "daemon"], 1),
            (["sh", "-c", f"{family()} work; (exec {family()} work); echo done"], 2),
        ):
            with self.subTest(command):
                report = self.record(
                    "--children", "--no-locals", "--interval", "8ms", "-f", "job", *command
                )
                self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("done\n", calls))
                self.assertEqual(seen(report, "job"), report["n"])
                self.assertEqual(len(report["processes"]), calls)
                self.assertNotIn("no function", self.last.stderr)
        self.assertRegex(self.last.stderr, r"PROCESSES.*\n\d+ family work ")
        first = report["processes"][0]
        self.assertEqual(self.report("--only", f'process:{first["pid"]}')["n"], first["seen"])

    def test_without_the_option_there_is_a_hint(self):
        self.assertWarns(self.record("-f", "job", family(), "daemon"), "Use --children")
        self.assertWarns(
            self.record("sh", "-c", "sleep 0.5; true"), "--children shows what they do"
        )
        result = self.midstride(
            "run", "-f", "job", "sh", "-c", f"{family()} work; true", status=125
        )
        self.assertSays(result.stderr, "use --children")
        result = self.midstride("run", "--children", "-f", "jbo", family(), "fork", status=125)
        self.assertSays(result.stderr, "no function jbo")

    def test_children_that_we_may_not_trace_run_free(self):
        for how in "spawn", "fork":  # an exec makes a child dumpable again
            command = self.command("run", "--children", "--no-locals", family(), "undumpable", how)
            result = self.tool(*WITHOUT_PRIVILEGE, *command)
            self.assertEqual(result.stdout, "done\n")
            said = " ".join(result.stderr.split())
            self.assertEqual("3 child processes were not sampled" in said, how == "fork")

    def test_a_program_that_hides_its_memory_is_the_first_warning(self):
        command = self.command("run", "-f", "job", family(), "undumpable", "work")
        result = support.run([*WITHOUT_PRIVILEGE, *command], cwd=self.folder, env=self.environment)
        self.assertEqual(result.returncode, 7)
        warnings = self.report()["warnings"]
        self.assertSays(warnings[0], "hidden its memory", "sudo")
        self.assertNotRegex(" ".join(warnings), "cut|--loop|--scope breakpoint")

    def test_unlike_programs_are_not_said_to_differ(self):
        script = f'sleep 0.4; {program("mirror.c", "-O0")} work 400; true'
        self.record("--children", "--no-locals", "--interval=10ms", "sh", "-c", script)
        self.assertSays(self.last.stderr, "PROCESSES")
        self.assertNotIn("DIFFERS", self.last.stderr)

    def test_duration_ends_the_children_too(self):
        report = self.record("--children", "-d", "2", "sh", "-c", "sleep 100; true")
        threads = {sample["thread"] for sample in report["samples"] + report["idle_threads"]}
        self.assertEqual(threads, {"sh", "sleep"})

    def serve(self):
        server = self.own(
            family(), "serve", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self.assertEqual(server.stdout.readline(), "ready\n")
        return server

    def ask(self, server, how):
        server.stdin.write(how + "\n")
        self.assertEqual(server.stdout.readline(), "served\n")

    def test_attach_takes_old_children_and_new(self):
        server = self.serve()
        driver = self.begin(
            "--children", "--no-locals", "--interval", "8ms", "-f", "job", server.pid
        )
        worker = support.family(server.pid)[1]
        harm.eventually(lambda: harm.status_of(worker, "TracerPid") != "0")
        for how in "fork", "spawn":
            self.ask(server, how)
        driver.terminate()
        driver.communicate(timeout=60)
        processes = self.report()["processes"]
        self.assertIn(worker, [row["pid"] for row in processes])
        self.assertEqual(
            sorted(row["name"].split()[-1] for row in processes), ["serve", "serve", "work"]
        )
        for pid in server.pid, worker:
            harm.assert_left_in_peace(pid)
        self.assertEqual(server.communicate("", timeout=30)[0], "done\n")

    def test_a_child_that_is_held_when_we_are_killed_goes_on(self):
        for how in "fork", "spawn":
            server = self.serve()
            driver = self.begin("--children", "-f", "job", server.pid)
            server.stdin.write(how + "\n")
            harm.eventually(lambda: len(support.family(server.pid)) == 3)
            driver.kill()
            self.assertEqual(server.communicate("", timeout=30)[0], "served\ndone\n")

    def test_nginx(self):
        self.folder.chmod(0o755)
        paths = "client_body proxy fastcgi uwsgi scgi".split()
        self.write(
            "nginx.conf",
            f"""daemon off; worker_processes 2; pid pid; {"user root;" * (os.geteuid() == 0)}
            events {{}}
            http {{ access_log off; {" ".join(f"{path}_temp_path temp;" for path in paths)}
                    server {{ listen unix:socket; root .; gzip on; gzip_comp_level 9; }} }}""",
        )
        self.write("index.html", os.urandom(300000).hex())
        server = self.own(
            support.BUILD / "unpacked/nginx/usr/sbin/nginx",
            "-p",
            self.folder,
            "-c",
            "nginx.conf",
            "-e",
            "log",
            cwd=self.folder,
        )
        harm.eventually(lambda: len(support.family(server.pid)) == 3)
        workers = support.family(server.pid)[1:]
        driver = self.begin(
            "--children", "-n", "20", "--scope", "filter", "-f", "deflate", server.pid
        )
        harm.eventually(lambda: all(harm.status_of(pid, "TracerPid") != "0" for pid in workers))
        folder = os.open(self.folder, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        for _ in range(60):
            with socket.socket(socket.AF_UNIX) as client:
                client.settimeout(30)
                client.connect(f"/proc/self/fd/{folder}/socket")
                client.sendall(
                    b"GET / HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n"
                    b"Connection: close\r\n\r\n"
                )
                with client.makefile("rb") as answer:
                    self.assertRegex(answer.read(), rb"(?s)^HTTP/1.1 200.*\r\n0\r\n\r\n$")
        driver.send_signal(signal.SIGINT)
        driver.communicate(timeout=60)
        report = self.report()
        self.assertIn("deflate", names(report["samples"][0]))
        self.assertIn("nginx: worker process", report["processes"][0]["name"])
        self.assertEqual(
            (support.family(server.pid)[1:], (self.folder / "log").read_text()), (workers, "")
        )


class Ranks(Case):
    binary = support.RELEASE

    def test_the_rank_that_differs(self):
        self.tool("mpicc", "-g", "-O1", "-o", "ranks", support.TESTS / "programs/ranks.c")
        (self.folder / "out").mkdir()
        self.environment.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        self.tool(
            *"mpirun -n 4 --oversubscribe --bind-to none --mca plm isolated".split(),
            *"--mca btl self,vader --mca oob_tcp_if_include lo".split(),
            *self.command(*"run -q -n 50 --no-locals -o out/%h-%p.xml -f solve -- ./ranks".split()),
        )
        files = list(self.folder.glob("out/*.xml"))
        processes = {row["rank"]: row["differs"] for row in self.report(*files)["processes"]}
        self.assertEqual(processes.pop("2")["function"], "load_more")
        self.assertEqual(processes, dict.fromkeys("013"))
        self.assertSays(
            self.midstride("report", *files).stdout, f"DIFFERS rank 2 on {socket.gethostname()}"
        )
        narrowed = self.report("--only", "rank:1", *files)
        self.assertEqual((len(narrowed["processes"]), seen(narrowed, "load_more")), (1, 0))
