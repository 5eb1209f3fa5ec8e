package org.parley.client.run.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.parley.api.Input;
import org.parley.client.account.Contact;
import org.parley.client.account.internal.Directory;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.run.RunParty;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** Reads from a run's log how far each party has come. */
record RunPeople(Channel channel, RunSeats seats, Directory directory) {
    static final String SIZE = "size/";

    List<RunParty> all() {
        return IntStream.range(0, seats.addresses().size())
                .mapToObj(this::party)
                .collect(toList());
    }

    private RunParty party(int seat) {
        Optional<Person> holder = seats.holder(seat);
        if (!holder.isPresent()) {
            String address = seats.addresses().get(seat).address();
            return new RunParty(
                    new Contact(address, address, false), false, RunParty.Attendance.NEEDS_LINK, OptionalInt.empty());
        }
        UserId id = holder.get().id();
        Log log = channel.log();
        RunParty.Attendance attendance = RunParty.Attendance.INVITED;
        if (!log.hasMember(id) || log.find(id, Run.DECLINE).isPresent()) {
            attendance = RunParty.Attendance.DECLINED;
        } else if (seat == 0 || log.find(id, Run.JOIN).isPresent()) {
            attendance = RunParty.Attendance.JOINED;
        }
        return new RunParty(
                directory.shown(holder.get()),
                id.equals(channel.me()),
                attendance,
                attendance == RunParty.Attendance.INVITED ? wantedSize(log, id) : OptionalInt.empty());
    }

    /** The size is in the key, since the relay would see it in the larger run anyway. */
    private static OptionalInt wantedSize(Log log, UserId party) {
        return log.posts().stream()
                .filter(post -> post.sender().id().equals(party) && post.key().matches(SIZE + "[0-9]{1,6}"))
                .mapToInt(post -> Integer.parseInt(post.key().substring(SIZE.length())))
                .filter(size -> size <= Input.MAX_LINES)
                .max();
    }
}
