// The one file in C++: the C interface of OpenEXR 3.1 cannot read DWA, and 2.5 has none for any channel but
// RGBA.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfStringAttribute.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

extern "C" {
#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"
#include "files/write.h"
#include "formats/picture/exr.h"
#include "formats/picture/exr_headers.h"
#include "formats/unpacking.h"
#include "platform/stream.h"
}

namespace {

const char NOTE_NAME[] = "noisebox";
const int BAND = 256;            // rows: the most that any compression packs together
const double BEST_RATIO = 4096;  // of any compression but DWA
const double COPIES_OF_BAND = 4; // packed, unpacked, and the decoder's own
const double LARGEST_UNPACKED = sizeof(float[4]) * double{LIMIT_SIDE} * LIMIT_SIDE;

using Offset = decltype(std::declval<Imf::IStream>().tellg()); // its name differs between versions

class MemoryStream : public Imf::IStream {
  public:
    explicit MemoryStream(Bytes source) : Imf::IStream(""), bytes(source) {}
    bool read(char *into, int count) override {
        if (count < 0 || at > bytes.size || Offset(count) > bytes.size - at)
            throw Iex::InputExc("The file ends too soon.");
        std::copy_n(bytes.data + at, count, into);
        at += count;
        return at < bytes.size;
    }
    Offset tellg() override { return at; }
    void seekg(Offset to) override { at = to; }

  private:
    Bytes bytes;
    Offset at = 0;
};

// A failed write is left for files_commit to find.
class FileStream : public Imf::OStream {
  public:
    explicit FileStream(FILE *target) : Imf::OStream(""), stream(target) {}
    void write(const char *data, int count) override { fwrite(data, 1, count, stream); }
    Offset tellp() override { return stream_position(stream); }
    void seekp(Offset to) override { stream_seek(stream, int64_t(to), SEEK_SET); }

  private:
    FILE *stream;
};

// Keeps what OpenEXR allocates for itself on the budget.
class Charge {
  public:
    Charge() = default;
    Charge(const Charge &) = delete;
    Charge &operator=(const Charge &) = delete;
    ~Charge() { memory_refund(bytes); }
    bool take(double wanted, Error *error) {
        if (!unpacking_charge(size_t(wanted), error)) return false;
        bytes += size_t(wanted);
        return true;
    }

  private:
    size_t bytes = 0;
};

// No exception may reach C.
template <typename Work> bool guarded(const char *failure, Error *error, const Work &work) {
    try {
        return work();
    } catch (const std::bad_alloc &) {
        error_set(error, "out of memory");
        error->kind = ERROR_MEMORY;
    } catch (const std::exception &thrown) {
        // What follows the stream's empty name is the cause.
        const char *cause = strstr(thrown.what(), "\"\". ");
        error_set(error, "%s (%s)", failure, cause ? cause + 4 : thrown.what());
    }
    return false;
}

Imf::MultiPartInputFile open_file(MemoryStream &stream) {
#if __has_include(<ImfContextInit.h>) // from 3.3, which prints each error as well as throwing it
    auto silent = [](exr_const_context_t, exr_result_t, const char *) {};
    return {"", Imf::ContextInitializer().setInputStream(&stream).setErrorHandler(silent), 0};
#else
    return {stream, 0, false};
#endif
}

struct Channel {
    int part;
    const char *name;
};

template <typename Work> bool with_channels(Bytes bytes, Error *error, const Work &work) {
    if (!exr_check_headers(bytes, Imf::NUM_COMPRESSION_METHODS, error)) return false;
    return guarded("it is damaged or cut short", error, [&] {
        MemoryStream stream(bytes);
        Imf::MultiPartInputFile file = open_file(stream);
        std::vector<Channel> channels;
        for (int part = 0; part < file.parts(); part++) {
            const Imf::Header &header = file.header(part);
            if (header.hasType() && !Imf::isImage(header.type())) continue;
            for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel)
                channels.push_back({part, channel.name()});
        }
        if (channels.empty()) return error_set(error, "it has deep data or no channel; save a flat image");
        return work(file, channels);
    });
}

double width_of(const Imath::Box2i &box) { return double(box.max.x) - box.min.x + 1; }
double height_of(const Imath::Box2i &box) { return double(box.max.y) - box.min.y + 1; }

// Every channel of a part is unpacked, whichever is read.
bool check_part(const Imf::Header &header, size_t file_size, Charge &charge, Error *error) {
    double width = width_of(header.dataWindow()), height = height_of(header.dataWindow()), pixel_size = 0;
    if (!unpacking_check_size(width, height, file_size, error)) return false;
    for (auto at = header.channels().begin(); at != header.channels().end(); ++at)
        pixel_size +=
            (at.channel().type == Imf::HALF ? 2.0 : 4.0) / at.channel().xSampling / at.channel().ySampling;
    double unpacked = width * height * pixel_size;
    if (unpacked > LARGEST_UNPACKED)
        return error_set(error, "its channels would unpack to %.1f GiB, and the most allowed is 4",
                         unpacked / (1 << 30));
    bool is_dwa =
        header.compression() == Imf::DWAA_COMPRESSION || header.compression() == Imf::DWAB_COMPRESSION;
    if (!is_dwa && unpacked / BEST_RATIO > double(file_size))
        return error_set(error, "it is damaged or cut short (it is too small for its size in pixels)");

    double rows = BAND;
    if (header.hasTileDescription()) {
        const Imf::TileDescription &tile = header.tileDescription();
        if (tile.xSize > LIMIT_SIDE || tile.ySize > LIMIT_SIDE)
            return error_set(error, "its tiles are %u x %u, and the longest side allowed is %d", tile.xSize,
                             tile.ySize, LIMIT_SIDE);
        width = std::max<double>(width, tile.xSize), rows = tile.ySize;
    } else if (!is_dwa) {
        rows = 32;
    }
    return charge.take(COPIES_OF_BAND * width * rows * pixel_size, error);
}

Grid *read_channel(Imf::MultiPartInputFile &file, Channel channel, size_t file_size, Error *error) {
    const Imf::Header &header = file.header(channel.part);
    Charge charge;
    if (!check_part(header, file_size, charge, error)) return nullptr;
    if (!file.partComplete(channel.part)) throw Iex::InputExc("Some of its pixels were never written.");
    const Imath::Box2i &window = header.dataWindow();
    int across = header.channels()[channel.name].xSampling, down = header.channels()[channel.name].ySampling;
    std::unique_ptr<Grid, decltype(&grid_free)> grid(
        grid_new(int(width_of(window)) / across, int(height_of(window)) / down, error), grid_free);
    if (!grid) return nullptr;

    Imf::FrameBuffer buffer;
    buffer.insert(channel.name, Imf::Slice::Make(Imf::FLOAT, grid->values, window, sizeof(float),
                                                 sizeof(float) * grid->width, across, down));
    Imf::InputPart part(file, channel.part);
    part.setFrameBuffer(buffer);
    for (int row = window.min.y; row <= window.max.y; row += BAND) {
        if (!cancel_poll(error)) return nullptr;
        part.readPixels(row, std::min(row + BAND - 1, window.max.y));
    }
    return grid.release();
}

bool write_channels(const Grid *const channels[4], const char *note, FILE *target, Error *error) {
    static const char *const NAMES[] = {"R", "G", "B", "A"};
    const Grid *grid = channels[0];
    Imf::Header header(grid->width, grid->height);
    header.compression() = Imf::ZIP_COMPRESSION;
    if (*note) header.insert(NOTE_NAME, Imf::StringAttribute(note));
    Imf::FrameBuffer buffer;
    for (int k = 0; k < 4 && channels[k]; k++) {
        header.channels().insert(NAMES[k], Imf::Channel(Imf::FLOAT));
        buffer.insert(NAMES[k], Imf::Slice::Make(Imf::FLOAT, channels[k]->values, header.dataWindow()));
    }
    Charge charge;
    if (!charge.take(COPIES_OF_BAND * grid->width * 16 * sizeof(float[4]), error)) return false;
    FileStream stream(target);
    Imf::OutputFile file(stream, header, 0);
    file.setFrameBuffer(buffer);
    for (int row = 0; row < grid->height; row += BAND) {
        if (!cancel_poll(error)) return false;
        file.writePixels(std::min(BAND, grid->height - row));
    }
    return true;
}

} // namespace

char *exr_list(Bytes bytes, int *count, Error *error) {
    char *list = nullptr;
    with_channels(bytes, error, [&](Imf::MultiPartInputFile &file, const std::vector<Channel> &channels) {
        std::string texts;
        auto add = [&](const char *text) { texts.append(text, strlen(text) + 1); };
        const auto *note = file.header(0).findTypedAttribute<Imf::StringAttribute>(NOTE_NAME);
        add(note ? note->value().c_str() : "");
        for (Channel channel : channels) {
            const Imf::Header &header = file.header(channel.part);
            add(header.hasName() ? header.name().substr(0, Imf::Name::MAX_LENGTH).c_str() : "");
            add(channel.name);
        }
        *count = int(channels.size());
        list = static_cast<char *>(memory_alloc(texts.size(), 1, error));
        return list && texts.copy(list, texts.size());
    });
    return list;
}

Grid *exr_read(Bytes bytes, int channel, Error *error) {
    Grid *grid = nullptr;
    with_channels(bytes, error, [&](Imf::MultiPartInputFile &file, const std::vector<Channel> &channels) {
        grid = read_channel(file, channels.at(channel), bytes.size, error);
        return grid != nullptr;
    });
    return grid;
}

bool exr_save(const Grid *const channels[4], const char *note, const char *path, Error *error) {
    FileWriter writer;
    if (!files_begin(&writer, path, error)) return false;
    bool written = guarded("cannot make the EXR", error,
                           [&] { return write_channels(channels, note, writer.stream, error); });
    return files_finish(&writer, written, error);
}
